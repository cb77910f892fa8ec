import { participants } from "../hearing/live-run.ts";
import { loadDeclaration, loadProtocol } from "../protocols/catalog.ts";
import { foreseeCost } from "../seats/cost.ts";
import { missingForSeat, termsOf } from "../seats/open-seat.ts";
import type { SeatSpec } from "../seats/spec.ts";
import { TribunalError } from "../system/error.ts";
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
  const { Rules, mostCalls } = await loadProtocol(protocol);
  return {
    protocol,
    project: snapshot.project,
    seats,
    receives: kase.receives,
    mostCalls: mostCalls(seating.sitting.length, Rules.parse(kase.rules)),
    alwaysAsks: (await loadDeclaration(protocol)).about.alwaysAsks,
    notes: [...kase.notes, ...(settings.maxCost === undefined ? [] : await unpriced(specs))],
  };
}

async function unpriced(specs: readonly SeatSpec[]): Promise<string[]> {
  const prices = await Promise.all(
    specs.map((spec) => foreseeCost(spec, { prompt: "", schema: {} })),
  );
  return specs
    .filter(({ kind }, index) => kind !== "manual" && prices[index] === undefined)
    .map(
      ({ name }) =>
        `The cost of ${name} cannot be known in advance, so --max-cost may not bound it.`,
    );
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

/** A seat that is not installed, or has no key, is bad usage: no other seat is paid first. */
export async function refuseMissingSeats(specs: readonly SeatSpec[], env: NodeJS.ProcessEnv) {
  for (const spec of specs) {
    const missing = await missingForSeat(spec, env);
    if (!missing) continue;
    const next = missing.next ?? "See `tribunal doctor`.";
    throw new TribunalError(
      "seats",
      `${spec.name} cannot sit (${missing.kind}): ${missing.message}`,
      next,
    );
  }
}
