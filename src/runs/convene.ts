import { loadConfigFrom } from "../config/config.ts";
import { preloadSecrets } from "../evidence/secrets.ts";
import { participants } from "../hearing/live-run.ts";
import {
  loadDeclaration,
  optionsOf,
  type ProtocolName,
  type VerdictOf,
} from "../protocols/catalog.ts";
import type { Machine } from "../protocols/declaration.ts";
import { missingForSeat } from "../seats/kinds.ts";
import type { Seat } from "../seats/seat.ts";
import { TribunalError } from "../system/error.ts";
import { refuseMissingSeats } from "./consent.ts";
import { detach } from "./detach.ts";
import { draftCase, type Outline } from "./draft-case.ts";
import { planRun } from "./dry-run.ts";
import { execute } from "./execute.ts";
import type { Plan } from "./notice.ts";
import { abandonOpening, beginOpening, completeOpening, type Opening } from "./opening.ts";
import { type ConveneOptions, type RunRequest, refuseRecursion, requestOf } from "./request.ts";
import { specsFor } from "./seating.ts";
import type { StoredCase } from "./stored.ts";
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
  const choices = [
    ...(prepared.seats ?? request.seats ?? []),
    ...Object.values(prepared.roles ?? {}),
  ];
  const ownSeats = choices.filter((choice) => typeof choice === "object");
  const draft: Drafting = (meanwhile) => draftCase(name, prepared, request, meanwhile);
  // The case names this protocol, so its verdict is this protocol's.
  return (await holdCase(draft, request, ownSeats)) as Result<Name>;
}

type Drafting = (meanwhile?: (outline: Outline) => void) => Promise<StoredCase>;

/** Opens a case and hears it. `inherit` may write to the run's folder before the case is stored. */
export async function holdCase(
  draft: Drafting,
  request: RunRequest,
  ownSeats: readonly Seat[],
  inherit?: (folder: string) => void,
): Promise<Result> {
  const { env } = request;
  if (request.dryRun) return planRun(await draft(), env);
  if (request.detach && ownSeats.length > 0) {
    const problem = "A detached run cannot use the caller's own seats.";
    throw new TribunalError("usage", problem, "Name the seats, or do not detach.");
  }

  const { kase, place, release } = await openRun(draft, request, inherit);
  try {
    return request.detach
      ? detach(place, kase, env)
      : await execute(place, { ...request, ownSeats });
  } finally {
    release();
  }
}

/** Seats the run, takes its snapshot and stores its case. If any of it fails, nothing is left. */
async function openRun(draft: Drafting, request: RunRequest, inherit?: (folder: string) => void) {
  const { env } = request;
  let opening: Opening | undefined;
  try {
    const kase = await draft((outline) => {
      opening = beginOpening(outline, env);
    });
    await refuseMissingSeats(
      participants(kase.seating),
      env,
      kase.settings.maxCost,
      request.signal,
    );
    opening ??= beginOpening(kase, env);
    inherit?.(opening.place.folder);
    await completeOpening(opening, kase, request);
    return { kase, ...opening };
  } catch (error) {
    if (opening) await abandonOpening(opening);
    throw error;
  }
}

async function prepareRun(name: ProtocolName, checked: ConveneOptions) {
  const declaration = await loadDeclaration(name);
  const { locate, prepare } = await declaration.loadPreparer();
  const request = await requestOf(optionsOf(declaration), {
    ...checked,
    ...(await locate?.(checked)),
  });
  return { request, prepared: await prepare(request, machineFor(request)) };
}

export function machineFor(request: RunRequest): Machine {
  return {
    async missingFor(seat) {
      const [spec] = specsFor([seat], request.around);
      return spec && missingForSeat(spec, request.env);
    },
    configFrom: (read) =>
      loadConfigFrom(read, { cwd: request.cwd, file: request.config, env: request.env }),
  };
}
