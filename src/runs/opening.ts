import { rmSync } from "node:fs";
import { renderBrief } from "../brief/render.ts";
import { removeSnapshot, type Snapshot, takeSnapshot } from "../evidence/snapshot/snapshot.ts";
import { holdRun } from "../hearing/lock.ts";
import {
  makeFolder,
  placeOf,
  type RunPlace,
  saveFile,
  saveJson,
  storeFolder,
} from "../hearing/store.ts";
import { mayRunScripts, obtainConsent } from "./consent.ts";
import type { Outline } from "./draft-case.ts";
import type { RunRequest } from "./request.ts";
import { snapshotNotes } from "./snapshot-notes.ts";
import type { StoredCase } from "./stored.ts";
import { sweepSnapshots } from "./sweep.ts";

/** A run that is held, and whose snapshot is under way, but that has no case yet. */
export interface Opening {
  place: RunPlace;
  snapshot: Promise<Snapshot>;
  release(): void;
}

export function beginOpening({ run, snapshot: plan }: Outline, env: NodeJS.ProcessEnv): Opening {
  const place = placeOf(storeFolder(env), run);
  makeFolder(place.folder);
  const release = holdRun(place);
  const snapshot = sweepSnapshots(place.store).then(() =>
    takeSnapshot(plan, place.snapshot, place.store),
  );
  // A failure shows when the opening is completed.
  snapshot.catch(() => {});
  return { place, snapshot, release };
}

/** Gets consent and stores the case. */
export async function completeOpening(opening: Opening, kase: StoredCase, request: RunRequest) {
  const { folder } = opening.place;
  const snapshot = await opening.snapshot;
  const notes = [...kase.notes, ...snapshotNotes(snapshot)];
  await obtainConsent({ ...kase, notes }, request);
  const settings = { ...kase.settings, runChecks: await mayRunScripts(kase, request) };

  // A patch had to stay whole until it was applied, and only now are the project's passwords known.
  const { brief, rules, amending } = kase;
  const given = { brief, rules, amending, snapshot: kase.snapshot };
  const masked = await snapshot.mask(given);
  saveFile(folder, "brief.md", renderBrief(masked.brief));
  saveJson(folder, "case.json", { ...kase, ...masked, settings, notes });
}

/** Leaves nothing of a run that did not open. */
export async function abandonOpening({ place, snapshot, release }: Opening): Promise<void> {
  await Promise.allSettled([snapshot]);
  await removeSnapshot(place.snapshot);
  rmSync(place.folder, { recursive: true, force: true });
  release();
}
