import { spawnSync } from "node:child_process";
import { systemCode } from "./error.ts";
import { hasInEnvironment, statFields, withDescendants } from "./process-table.ts";

/** A process id with its start time, since ids are reused. */
export interface ProcessIdentity {
  pid: number;
  started: string;
}

/**
 * Ends a process that leads its own group, and all that it started: also what left the group,
 * while its parent lives or, on Linux, while its environment holds `marker`.
 */
export function endProcessTree(pid: number, marker?: string): void {
  if (process.platform === "win32") {
    spawnSync("taskkill", ["/pid", String(pid), "/T", "/F"], { windowsHide: true });
    return;
  }
  // Stopped processes start no new ones, and still show who their children are.
  signalGroup(pid, "SIGSTOP");
  for (const group of [...groupsOfTree(pid, marker), pid]) endProcessGroup(group);
}

export function endProcessGroup(leader: number): void {
  signalGroup(leader, "SIGKILL");
}

function signalGroup(leader: number, signal: NodeJS.Signals): void {
  try {
    process.kill(-leader, signal);
  } catch {
    // Nothing is left of it.
  }
}

function groupsOfTree(leader: number | undefined, marker?: string): Set<number> {
  const tree = withDescendants(
    ({ pid, group }) => group === leader || (!!marker && hasInEnvironment(pid, marker)),
  );
  // Signalling group 0 or 1 would reach this program, or every process of the user.
  return new Set(tree.map(({ group }) => group).filter((group) => group > 1));
}

/** Nothing, if no such process runs. */
export function identify(pid: number): ProcessIdentity | undefined {
  const started = startTime(pid);
  return started ? { pid, started } : undefined;
}

export function isRunning({ pid, started }: ProcessIdentity): boolean {
  return startTime(pid) === started;
}

/**
 * Ends what a killed Tribunal left behind. The leader often dies of its broken pipe, and its id
 * may then be another's: only the marker still tells its children.
 */
export function endLeftover({ marker, ...leader }: ProcessIdentity & { marker?: string }): void {
  if (isRunning(leader)) endProcessTree(leader.pid, marker);
  else if (marker) endMarked(marker);
}

/** Ends the processes whose environment holds `marker`. Only Linux tells which they are. */
export function endMarked(marker: string): void {
  if (process.platform !== "linux") return;
  for (const group of groupsOfTree(undefined, marker)) endProcessGroup(group);
}

function startTime(pid: number): string | undefined {
  try {
    if (process.platform === "linux") {
      const fields = statFields(pid);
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
