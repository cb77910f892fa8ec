import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

export interface ProcessRow {
  pid: number;
  parent: number;
  group: number;
}

/** Every process of a POSIX system. Linux is asked directly, since containers often lack `ps`. */
export function listProcesses(): ProcessRow[] {
  const rows = process.platform === "linux" ? rowsFromProc() : rowsFromPs();
  return rows.map(([pid, parent, group]) => ({
    pid: Number(pid),
    parent: Number(parent),
    group: Number(group),
  }));
}

/** Linux's facts about a process, from its state onwards. Empty if there is no such process. */
export function statFields(pid: number | string): string[] {
  const stat = readProc(pid, "stat");
  // The name before them may hold spaces and brackets.
  return stat ? stat.slice(stat.lastIndexOf(")") + 2).split(" ") : [];
}

/** Whether a process started with `NAME=value`. Only Linux tells. */
export function hasInEnvironment(pid: number, entry: string): boolean {
  return readProc(pid, "environ").split("\0").includes(entry);
}

function rowsFromProc(): string[][] {
  const pids = readdirSync("/proc").filter((name) => /^\d+$/.test(name));
  return pids.map((pid) => [pid, ...statFields(pid).slice(1, 3)]);
}

function rowsFromPs(): string[][] {
  const columns = ["-o", "pid=", "-o", "ppid=", "-o", "pgid="];
  const { stdout } = spawnSync("/bin/ps", ["-A", ...columns], { encoding: "utf8" });
  return (stdout ?? "").split("\n").map((line) => line.trim().split(/\s+/));
}

function readProc(pid: number | string, file: string): string {
  try {
    // UTF-8 takes Node's fast path, and this runs for every process whenever a seat exits.
    return readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch {
    // It has just ended, or is another user's.
    return "";
  }
}
