import { execFileSync } from "node:child_process";

/** Those of the processes that still run. One that has ended but was not reaped does not. */
export function living(pids) {
  const table = execFileSync("ps", ["-A", "-o", "pid=,stat="], { encoding: "utf8" });
  const rows = table.split("\n").map((row) => row.trim().split(/\s+/));
  return pids.filter((pid) => rows.some(([id, state]) => Number(id) === pid && state[0] !== "Z"));
}
