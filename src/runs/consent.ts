import { participants } from "../hearing/live-run.ts";
import { loadDeclaration, loadProtocol } from "../protocols/catalog.ts";
import { missingPrice } from "../seats/cost.ts";
import { missingForSeat, termsOf } from "../seats/kinds.ts";
import type { SeatFailure } from "../seats/seat.ts";
import type { SeatSpec } from "../seats/spec.ts";
import { TribunalError } from "../system/error.ts";
import { mostCallsOf } from "./hear-case.ts";
import type { Notice } from "./notice.ts";
import type { Caller, RunRequest } from "./request.ts";
import type { StoredCase } from "./stored.ts";

export async function noticeOf(kase: StoredCase, env: NodeJS.ProcessEnv): Promise<Notice> {
  const { protocol, seating, settings, snapshot } = kase;
  const specs = participants(seating);
  const seats = await Promise.all(
    specs.map(async (spec) => {
      const { provider, billing } = await termsOf(spec, env);
      return { name: spec.name, family: spec.family, model: spec.model ?? null, provider, billing };
    }),
  );
  return {
    protocol,
    project: snapshot.project,
    seats,
    receives: kase.receives,
    mostCalls: mostCallsOf(await loadProtocol(protocol), kase),
    alwaysAsks: (await loadDeclaration(protocol)).about.alwaysAsks,
    notes: [...kase.notes, ...(settings.maxCost === undefined ? [] : await unbounded(specs, env))],
  };
}

/** Says of each seat that `--max-cost` cannot hold to the cent how far it can pass it. */
async function unbounded(specs: readonly SeatSpec[], env: NodeJS.ProcessEnv): Promise<string[]> {
  const notes = specs.map(async (spec) => {
    const { costLimit } = await termsOf(spec, env);
    if (costLimit === "bound" || spec.kind === "manual") return [];
    const why =
      costLimit === "between-requests"
        ? "it is stopped only between requests, so it can pass the limit by one"
        : spec.kind === "command"
          ? "it does not tell what it costs, so nothing that it spends is counted"
          : "a call cannot be stopped at a cost, so it can pass the limit, and one whose cost stays unknown may not count";
    return `--max-cost cannot bound ${spec.name}: ${why}.`;
  });
  return (await Promise.all(notes)).flat();
}

export async function obtainConsent(
  kase: StoredCase,
  { confirm, env = process.env }: Caller,
): Promise<void> {
  if (!confirm || kase.seating.sitting.length === 0) return;
  if (await confirm(await noticeOf(kase, env))) return;
  throw new TribunalError(
    "declined",
    "Declined. Nothing was sent.",
    "Pass --yes to agree in advance.",
  );
}

/** The user's standing answer counts only where the caller gave none, and only for the sandbox. */
export async function mayRunScripts(
  { protocol, settings, snapshot }: StoredCase,
  { given, allowScripts }: RunRequest,
): Promise<boolean> {
  if (given.runChecks !== undefined || !settings.sandbox || !allowScripts)
    return settings.runChecks;
  const { hasScripts = false } = (await loadDeclaration(protocol)).about;
  return hasScripts && allowScripts(snapshot.project);
}

/** A seat that lacks its program, its key or a price that is needed is refused before any is paid. */
export async function refuseMissingSeats(
  specs: readonly SeatSpec[],
  env: NodeJS.ProcessEnv,
  maxCost?: number,
  signal?: AbortSignal,
) {
  for (const spec of specs) {
    const missing =
      (await missingForSeat(spec, env, signal)) ??
      (maxCost !== undefined && (await missingPrice(spec)));
    if (missing) throw cannotSit(spec, missing);
  }
}

export function cannotSit({ name }: SeatSpec, { kind, message, next }: SeatFailure): TribunalError {
  const problem = `${name} cannot sit (${kind}): ${message}`;
  return new TribunalError("seats", problem, next ?? "See `tribunal doctor`.");
}
