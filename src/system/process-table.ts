import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

export interface ProcessRow {
  pid: number;
  parent: number;
  group: number;
  /** Whether it runs, or waits for a core or the disk. */
  isBusy: boolean;
  /** In bytes. On Linux, reading it is left until it is needed. */
  memory(): number;
}

/** Every process of a POSIX system. Linux is asked directly, since containers often lack `ps`. */
function listProcesses(): ProcessRow[] {
  const rows = process.platform === "linux" ? rowsFromProc() : rowsFromPs();
  return rows.map(([pid = "", state = "", parent, group, kilobytes]) => ({
    pid: Number(pid),
    parent: Number(parent),
    group: Number(group),
    isBusy: /^[RDU]/.test(state),
    memory: () =>
      Number(kilobytes ?? /^VmRSS:\s+(\d+)/m.exec(readProc(pid, "status"))?.[1] ?? 0) * 1024,
  }));
}

/** The processes that pass a test, with all their descendants. */
export function withDescendants(isRoot: (row: ProcessRow) => boolean): ProcessRow[] {
  const all = listProcesses();
  const tree = new Set(all.filter(isRoot));
  // The loop also visits what it adds.
  for (const { pid } of tree) {
    for (const child of all.filter(({ parent }) => parent === pid)) tree.add(child);
  }
  return [...tree];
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
  return pids.map((pid) => [pid, ...statFields(pid).slice(0, 3)]);
}

function rowsFromPs(): string[][] {
  const columns = ["-o", "pid=", "-o", "state=", "-o", "ppid=", "-o", "pgid=", "-o", "rss="];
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
