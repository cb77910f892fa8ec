import type { FailureKind } from "../seats/seat.ts";
import { eventsOf, type JournalEvent } from "./events.ts";

export const SMOKE_TEST = "smoke-test";

/** A smoke test holds nothing of the matter, and is counted apart. */
export function countCalls(events: readonly JournalEvent[]): number {
  return eventsOf(events, "sent").filter(({ step }) => step !== SMOKE_TEST).length;
}

/** Failures that come before a model does any work. */
const unbilled: FailureKind[] = [
  "not-installed",
  "auth",
  "quota",
  "rate-limit",
  "wrong-model",
  "unconfined",
];

/**
 * What each call counts for against `--max-cost`. One that was cut short or told no cost counts for
 * all that was set aside for it.
 */
export function chargesOf(events: readonly JournalEvent[]) {
  const charges = new Map<string, { call: string; seat: string; usd: number }>();
  const revise = (call: string, usd: number | null | undefined) => {
    const charge = charges.get(call);
    if (charge && typeof usd === "number") charge.usd = Math.max(0, usd);
  };
  for (const event of events) {
    if (event.type === "sent") {
      charges.set(event.call, { call: event.call, seat: event.seat, usd: event.couldCost ?? 0 });
    } else if (event.type === "reserved") {
      revise(event.call, event.couldCost);
    } else if (event.type === "answered" || event.type === "failed") {
      const isFree = event.type === "failed" && unbilled.includes(event.kind);
      revise(event.call, event.charged ?? event.cost.usd ?? (isFree ? 0 : undefined));
    }
  }
  return [...charges.values()];
}

export const totalCharged = (events: readonly JournalEvent[]) =>
  sum(chargesOf(events).map(({ usd }) => usd));

export const sum = (numbers: readonly number[]) => numbers.reduce((a, b) => a + b, 0);
