import { rmSync } from "node:fs";
import { renderBrief } from "../brief/render.ts";

import { loadConfigFrom } from "../config/config.ts";
import { maskValue, preloadSecrets } from "../evidence/secrets.ts";
import { removeSnapshot, takeSnapshot } from "../evidence/snapshot/snapshot.ts";
import { participants } from "../hearing/live-run.ts";
import { holdRun } from "../hearing/lock.ts";
import {
  makeFolder,
  placeOf,
  type RunPlace,
  saveFile,
  saveJson,
  storeFolder,
} from "../hearing/store.ts";
import {
  loadDeclaration,
  optionsOf,
  type ProtocolName,
  type VerdictOf,
} from "../protocols/catalog.ts";
import { missingForSeat } from "../seats/open-seat.ts";
import { TribunalError } from "../system/error.ts";
import { mayRunScripts, obtainConsent, refuseMissingSeats } from "./consent.ts";
import { detach } from "./detach.ts";
import { draftCase } from "./draft-case.ts";
import { planRun } from "./dry-run.ts";
import { execute } from "./execute.ts";
import type { Plan } from "./notice.ts";
import { type ConveneOptions, type RunRequest, refuseRecursion, requestOf } from "./request.ts";
import { specsFor } from "./seating.ts";
import type { StoredCase } from "./stored.ts";
import { sweepSnapshots } from "./sweep.ts";
import type { Unfinished } from "./unfinished.ts";

/** How a call to convene ends. Tell the cases apart by `state`. */
export type Result<Name extends ProtocolName = ProtocolName> = VerdictOf<Name> | Unfinished | Plan;

/** Opens a run and takes it as far as it goes. All that can be refused is, before any call. */
export async function convene<Name extends ProtocolName>(
  name: Name,
  checked: ConveneOptions,
): Promise<Result<Name>> {
  refuseRecursion(checked.env ?? process.env);
  preloadSecrets();
  const { request, prepared } = await prepareRun(name, checked);
  const { env } = request;
  const kase = await draftCase(name, prepared, request);
  if (request.dryRun) return planRun(kase, env);

  await refuseMissingSeats(participants(kase.seating), env, kase.settings.maxCost);
  const choices = [
    ...(prepared.seats ?? request.seats ?? []),
    ...Object.values(prepared.roles ?? {}),
  ];
  const ownSeats = choices.filter((choice) => typeof choice === "object");
  if (request.detach && ownSeats.length > 0) {
    const problem = "A detached run cannot use the caller's own seats.";
    throw new TribunalError("usage", problem, "Name the seats, or do not detach.");
  }

  const place = placeOf(storeFolder(env), kase.run);
  makeFolder(place.folder);
  const release = holdRun(place);
  try {
    await openCase(place, kase, request);
    const result = request.detach
      ? detach(place, kase, env)
      : await execute(place, { ...request, ownSeats });
    // The case names this protocol, so its verdict is this protocol's.
    return result as Result<Name>;
  } finally {
    release();
  }
}

export async function prepareRun(name: ProtocolName, checked: ConveneOptions) {
  const declaration = await loadDeclaration(name);
  const { locate, prepare } = await declaration.loadPreparer();
  const request = await requestOf(optionsOf(declaration), {
    ...checked,
    ...(await locate?.(checked)),
  });
  const prepared = await prepare(request, {
    async missingFor(seat) {
      const [spec] = specsFor([seat], request.around);
      return spec && missingForSeat(spec, request.env);
    },
    configFrom: (read) =>
      loadConfigFrom(read, { cwd: request.cwd, file: request.config, env: request.env }),
  });
  return { request, prepared };
}

/** Takes the snapshot, gets consent and stores the case. If any of it fails, nothing is left. */
async function openCase(place: RunPlace, kase: StoredCase, request: RunRequest): Promise<void> {
  try {
    await sweepSnapshots(place.store);
    const { leftOut } = await takeSnapshot(kase.snapshot, place.snapshot, place.store);
    const notes = [...kase.notes, ...leftOutNote(leftOut)];
    await obtainConsent({ ...kase, notes }, request);
    const settings = { ...kase.settings, runChecks: await mayRunScripts(kase, request) };
    saveFile(place.folder, "brief.md", renderBrief(kase.brief));
    // A patch had to stay whole until it was applied.
    const { extras, ...plan } = kase.snapshot;
    const snapshot = { ...(await maskValue(plan)).value, extras };
    saveJson(place.folder, "case.json", { ...kase, settings, snapshot, notes });
  } catch (error) {
    await removeSnapshot(place.snapshot);
    rmSync(place.folder, { recursive: true, force: true });
    throw error;
  }
}

function leftOutNote(leftOut: readonly { path: string; why: string }[]): string[] {
  if (leftOut.length === 0) return [];
  const listed = leftOut.slice(0, 20).map(({ path, why }) => `${path} (${why})`);
  const more = leftOut.length > listed.length ? `; and ${leftOut.length - listed.length} more` : "";
  return [`Left out of the snapshot: ${listed.join("; ")}${more}.`];
}
