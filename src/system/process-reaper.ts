// Started by the guard once Tribunal has died, with the programs that were still running.
import type { Guarded } from "./process-guard.ts";
import { endMarked, endProcessTree } from "./process-tree.ts";

const left: Guarded[] = JSON.parse(process.argv[2] || "[]");
for (const { pid, marker } of left) {
  if (pid) endProcessTree(pid, marker);
  else endMarked(marker);
}
