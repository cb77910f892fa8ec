import { spawn } from "node:child_process";
import { readJournal } from "../hearing/journal.ts";
import { handOver } from "../hearing/lock.ts";
import type { RunPlace } from "../hearing/store.ts";
import { shipped } from "../system/package.ts";
import type { StoredCase } from "./stored.ts";
import { type Unfinished, unfinished } from "./unfinished.ts";

/** Hands a run to a process of its own, which outlives this one. */
export function detach(place: RunPlace, kase: StoredCase, env: NodeJS.ProcessEnv): Unfinished {
  const events = readJournal(place.folder);
  const child = spawn(process.execPath, [shipped("dist/runs/worker.js"), place.run], {
    env: { ...env, TRIBUNAL_HOME: place.store },
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
    windowsHide: true,
  });
  child.unref();
  if (child.pid) handOver(place, child.pid);
  child.stdin.on("error", () => {}).end();
  return unfinished(kase, events, "running");
}
