import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { removeSnapshot } from "../evidence/snapshot/snapshot.ts";
import { holderOf } from "../hearing/lock.ts";
import { placeOf } from "../hearing/store.ts";
import { REOPENED } from "./stored.ts";

const WEEK_MS = 7 * 24 * 3_600_000;

/** Removes the snapshots of runs that were untouched for a week, or killed before they opened. */
export async function sweepSnapshots(store: string): Promise<void> {
  const snapshots = join(store, "snapshots");
  for (const run of existsSync(snapshots) ? readdirSync(snapshots) : []) {
    const place = placeOf(store, run);
    if (holderOf(place)) continue;
    const modified = (name: string) =>
      statSync(join(place.folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    // A child run has a journal before it has a case.
    const opened = modified("case.json");
    const touched = opened && Math.max(opened, modified("journal.jsonl"));
    if (Date.now() - touched < WEEK_MS) continue;

    await removeSnapshot(place.snapshot);
    // It can no longer be replaced, so it stands again.
    rmSync(join(place.folder, REOPENED), { force: true });
    if (touched + modified("verdict.json") === 0)
      rmSync(place.folder, { recursive: true, force: true });
  }
}
