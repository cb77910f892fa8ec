import { readJournal } from "../hearing/journal.ts";
import { holderOf } from "../hearing/lock.ts";
import { findRun, storeFolder } from "../hearing/store.ts";
import type { Verdict } from "../protocols/catalog.ts";
import { TribunalError } from "../system/error.ts";
import { isRunning } from "../system/process-tree.ts";
import { endLeftovers } from "./execute.ts";
import type { StoreOptions } from "./request.ts";
import { stateOf, waitForRun } from "./stored.ts";
import type { Unfinished } from "./unfinished.ts";

/** Stops a run and all that it started. Finished calls are kept, and `resume` continues. */
export async function cancelRun(
  run: string,
  { env = process.env }: StoreOptions = {},
): Promise<Verdict | Unfinished> {
  const place = findRun(storeFolder(env), run);
  const holder = holderOf(place);
  if (holder?.pid === process.pid) {
    throw new TribunalError("busy", "This process holds the run.", "Abort its signal instead.");
  }
  for (const signal of ["SIGTERM", "SIGKILL"]) {
    if (!holder || !holderOf(place) || !isRunning(holder)) break;
    process.kill(holder.pid, signal);
    await waitForRun(place.run, { env, timeout: 5 });
  }
  endLeftovers(readJournal(place.folder));
  return stateOf(place);
}
