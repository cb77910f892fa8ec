import type { FailureKind } from "../seats/seat.ts";
import { eventsOf, type JournalEvent } from "./events.ts";
import type { LiveRun } from "./live-run.ts";
import { Pause } from "./pause.ts";

export const SMOKE_TEST = "smoke-test";

/** A smoke test holds nothing of the matter, and is counted apart. */
export function countCalls(events: readonly JournalEvent[]): number {
  return eventsOf(events, "sent").filter(({ step }) => step !== SMOKE_TEST).length;
}

/** Pauses the run if this call could pass a limit. Otherwise it returns what the call may cost. */
export function admit(
  { case: { settings }, journal }: LiveRun,
  { seat, step }: { seat: string; step: string },
  foreseen = 0,
): number {
  const { maxCalls, maxCost } = settings;
  if (maxCalls !== undefined && step !== SMOKE_TEST && countCalls(journal.events) >= maxCalls) {
    const message = `Its ${step} call would pass --max-calls ${maxCalls}.`;
    const next = "Resume with a higher --max-calls.";
    throw new Pause({ seat, step, kind: "budget", message, next });
  }

  const charges = chargesOf(journal.events);
  const own = charges.filter((charge) => charge.seat === seat).map(({ usd }) => usd);
  const couldCost = Math.max(foreseen, ...own);
  const spent = sum(charges.map(({ usd }) => usd));
  if (maxCost !== undefined && spent + couldCost > maxCost) {
    const message =
      `Its ${step} call could cost $${couldCost.toFixed(2)} and pass the limit of $${maxCost}; ` +
      `up to $${spent.toFixed(2)} is spent or under way.`;
    const next = "Resume with a higher --max-cost.";
    throw new Pause({ seat, step, kind: "budget", message, next });
  }
  return couldCost;
}

/** Failures that come before a model does any work. */
const unbilled: FailureKind[] = ["not-installed", "auth", "quota", "rate-limit", "wrong-model"];

/** What each call cost. One that is under way, was cut short or told no cost counts as forecast. */
function chargesOf(events: readonly JournalEvent[]) {
  const endings = [...eventsOf(events, "answered"), ...eventsOf(events, "failed")];
  return eventsOf(events, "sent").map(({ call, seat, couldCost = 0 }) => {
    const ending = endings.find((event) => event.call === call);
    const isFree = ending?.type === "failed" && unbilled.includes(ending.kind);
    return { seat, usd: Math.max(0, ending?.cost.usd ?? (isFree ? 0 : couldCost)) };
  });
}

export const sum = (numbers: readonly number[]) => numbers.reduce((a, b) => a + b, 0);
