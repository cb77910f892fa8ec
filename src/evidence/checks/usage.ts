import { readdirSync, readFileSync, statfsSync } from "node:fs";
import { runProcess } from "../../system/process.ts";

export interface Usage {
  memoryBytes: number;
  processes: number;
  diskBytes: number;
}

interface Row {
  pid: number;
  parent: number;
  bytes: number;
}

/** Returns a gauge of what a process and its descendants use, writing to the disk of `folder`. */
export function gaugeUsage(folder: string): (pid: number) => Promise<Usage> {
  const freeAtStart = freeBytes(folder);
  return async (pid) => {
    const rows = process.platform === "linux" ? fromProc() : await fromPs();
    const family = rows.filter((row) => row.pid === pid);
    for (const member of family) family.push(...rows.filter(({ parent }) => parent === member.pid));
    return {
      memoryBytes: family.reduce((sum, { bytes }) => sum + bytes, 0),
      processes: family.length,
      diskBytes: freeAtStart - freeBytes(folder),
    };
  };
}

function freeBytes(folder: string): number {
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize;
}

function fromProc(): Row[] {
  const pids = readdirSync("/proc").map(Number).filter(Number.isInteger);
  return pids.flatMap((pid) => {
    try {
      const status = readFileSync(`/proc/${pid}/status`, "utf8");
      const field = (pattern: RegExp) => Number(pattern.exec(status)?.[1] ?? 0);
      return [{ pid, parent: field(/^PPid:\s+(\d+)/m), bytes: field(/^VmRSS:\s+(\d+)/m) * 1024 }];
    } catch {
      // It ended meanwhile.
      return [];
    }
  });
}

/** Empty on Windows, which has no such program. */
async function fromPs(): Promise<Row[]> {
  const args = ["-A", "-o", "pid=,ppid=,rss="];
  const { stdout } = await runProcess({ command: "/bin/ps", args, cwd: "/", env: {} });
  return [...stdout.matchAll(/(\d+) +(\d+) +(\d+)/g)].map(([, pid, parent, kilobytes]) => ({
    pid: Number(pid),
    parent: Number(parent),
    bytes: Number(kilobytes) * 1024,
  }));
}
