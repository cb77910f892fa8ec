import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { systemCode } from "./error.ts";

/** A process id with its start time, since ids are reused. */
export interface ProcessIdentity {
  pid: number;
  started: string;
}

/** Ends a process that leads its own group, and all that it started. */
export function endProcessTree(pid: number): void {
  if (process.platform === "win32") {
    spawnSync("taskkill", ["/pid", String(pid), "/T", "/F"], { windowsHide: true });
    return;
  }
  try {
    process.kill(-pid, "SIGKILL");
  } catch {
    // Nothing is left of it.
  }
}

/** Nothing, if no such process runs. */
export function identify(pid: number): ProcessIdentity | undefined {
  const started = startTime(pid);
  return started ? { pid, started } : undefined;
}

export function isRunning({ pid, started }: ProcessIdentity): boolean {
  return startTime(pid) === started;
}

/** Ends what a killed Tribunal left behind, unless the id now belongs to another process. */
export function endLeftover(leader: ProcessIdentity): void {
  if (isRunning(leader)) endProcessTree(leader.pid);
}

function startTime(pid: number): string | undefined {
  try {
    if (process.platform === "linux") {
      const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
      const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
      return fields[0] === "Z" ? undefined : fields[19];
    }
    process.kill(pid, 0);
  } catch (error) {
    if (systemCode(error) !== "EPERM") return undefined;
  }
  if (process.platform === "win32") return "0";
  const { stdout } = spawnSync("ps", ["-o", "lstart=", "-p", String(pid)], { encoding: "utf8" });
  return String(Date.parse(stdout.trim()));
}
