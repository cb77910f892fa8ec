import { statfsSync } from "node:fs";
import { withDescendants } from "../../system/process-table.ts";

export interface Usage {
  memoryBytes: number;
  processes: number;
  diskBytes: number;
}

/** Returns a gauge of what a process and its descendants use, writing to the disk of `folder`. */
export function gaugeUsage(folder: string): (leader: number) => Usage & { isBusy: boolean } {
  const freeAtStart = freeBytes(folder);
  return (leader) => {
    const family = withDescendants(({ pid }) => pid === leader);
    return {
      memoryBytes: family.reduce((sum, { memory }) => sum + memory(), 0),
      processes: family.length,
      diskBytes: freeAtStart - freeBytes(folder),
      // Windows lists no processes.
      isBusy: family.length === 0 || family.some(({ isBusy }) => isBusy),
    };
  };
}

function freeBytes(folder: string): number {
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize;
}
