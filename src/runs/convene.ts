import { realpathSync, rmSync, statSync } from "node:fs";
import { renderBrief } from "../brief/render.ts";
import { type Config, loadConfig } from "../config/config.ts";
import { maskValue, preloadSecrets } from "../evidence/secrets.ts";
import { removeSnapshot, takeSnapshot } from "../evidence/snapshot/snapshot.ts";
import type { Case, ProtocolName } from "../hearing/case.ts";
import { participants } from "../hearing/live-run.ts";
import { holdRun } from "../hearing/lock.ts";
import type { Plan } from "../hearing/notice.ts";
import {
  makeFolder,
  placeOf,
  type RunPlace,
  saveFile,
  saveJson,
  storeFolder,
} from "../hearing/store.ts";
import type { Unfinished } from "../hearing/unfinished.ts";
import type { VerdictOf } from "../protocols/catalog.ts";
import { TribunalError } from "../system/error.ts";
import { obtainConsent, refuseMissingSeats } from "./consent.ts";
import { detach } from "./detach.ts";
import { draftCase, type Preparation } from "./draft-case.ts";
import { planRun } from "./dry-run.ts";
import { execute } from "./execute.ts";
import type { ConveneOptions } from "./options.ts";
import { refuseRecursion } from "./settings.ts";
import { sweepSnapshots } from "./sweep.ts";

/** How a call to convene ends. Tell the cases apart by `state`. */
export type Result<Name extends ProtocolName = ProtocolName> = VerdictOf<Name> | Unfinished | Plan;

/** Opens a run and takes it as far as it goes. All that can be refused is, before any call. */
export async function convene<Name extends ProtocolName>(
  options: ConveneOptions,
  move: (context: {
    config: Config;
    project: string;
  }) => Preparation<Name> | Promise<Preparation<Name>>,
): Promise<Result<Name>> {
  const { env = process.env } = options;
  refuseRecursion(env);
  preloadSecrets();
  const project = projectFolder(options.cwd);
  const config = await loadConfig({ cwd: project, file: options.config, env });
  const prepared = await move({ config, project });
  const kase = await draftCase(prepared, options, { config, project });
  if (options.dryRun) return planRun(kase, env);

  await refuseMissingSeats(participants(kase.seating), env);
  const choices = [
    ...(prepared.seats ?? options.seats ?? []),
    ...Object.values(prepared.roles ?? {}),
  ];
  const ownSeats = choices.filter((choice) => typeof choice === "object");
  if (options.detach && ownSeats.length > 0) {
    const problem = "A detached run cannot use the caller's own seats.";
    throw new TribunalError("usage", problem, "Name the seats, or do not detach.");
  }

  const place = placeOf(storeFolder(env), kase.run);
  makeFolder(place.folder);
  const release = holdRun(place);
  try {
    await openCase(place, kase, options);
    const result = options.detach
      ? detach(place, kase, env)
      : await execute(place, { ...options, ownSeats });
    // The case names this protocol, so its verdict is this protocol's.
    return result as Result<Name>;
  } finally {
    release();
  }
}

export function projectFolder(cwd = "."): string {
  if (statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) return realpathSync(cwd);
  throw new TribunalError("input", `The project ${cwd} is not a folder.`, "Check --cwd.");
}

/** Takes the snapshot, gets consent and stores the case. If any of it fails, nothing is left. */
async function openCase(place: RunPlace, kase: Case, options: ConveneOptions): Promise<void> {
  try {
    await sweepSnapshots(place.store);
    const { leftOut } = await takeSnapshot(kase.snapshot, place.snapshot, place.store);
    const notes = [...kase.notes, ...leftOutNote(leftOut)];
    await obtainConsent({ ...kase, notes }, options);
    saveFile(place.folder, "brief.md", renderBrief(kase.brief));
    // A patch had to stay whole until it was applied.
    const { extras, ...plan } = kase.snapshot;
    const snapshot = { ...(await maskValue(plan)).value, extras };
    saveJson(place.folder, "case.json", { ...kase, snapshot, notes });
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
