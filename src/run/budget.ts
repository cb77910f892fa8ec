import type { Court } from "./court.ts";
import { eventsOf, type JournalEvent } from "./events.ts";
import { Pause } from "./pause.ts";

export const SMOKE_TEST = "smoke-test";

/** A smoke test holds nothing of the matter, and is counted apart. */
export function countCalls(events: readonly JournalEvent[]): number {
  return eventsOf(events, "sent").filter(({ step }) => step !== SMOKE_TEST).length;
}

/** Pauses the run if this call could pass a limit. Otherwise it returns what the call may cost. */
export function admit(
  { case: { settings }, journal, reserved }: Court,
  { seat, step }: { seat: string; step: string },
  foreseen = 0,
): number {
  const { maxCalls, maxCost } = settings;
  if (maxCalls !== undefined && step !== SMOKE_TEST && countCalls(journal.events) >= maxCalls) {
    const message = `Its ${step} call would pass the limit of ${maxCalls} calls.`;
    const next = "Resume with a higher --max-calls.";
    throw new Pause({ seat, step, kind: "budget", message, next });
  }

  const ended = [...eventsOf(journal.events, "answered"), ...eventsOf(journal.events, "failed")];
  const own = ended.filter((call) => call.seat === seat).map(({ cost }) => cost.usd ?? 0);
  const couldCost = Math.max(foreseen, ...own);
  const spent = sum(ended.map(({ cost }) => cost.usd ?? 0));
  if (maxCost !== undefined && spent + sum([...reserved.values()]) + couldCost > maxCost) {
    const message =
      `Its ${step} call could cost $${couldCost.toFixed(2)} and pass the limit of $${maxCost}; ` +
      `$${spent.toFixed(2)} is spent.`;
    const next = "Resume with a higher --max-cost.";
    throw new Pause({ seat, step, kind: "budget", message, next });
  }
  return couldCost;
}

export const sum = (numbers: readonly number[]) => numbers.reduce((a, b) => a + b, 0);
