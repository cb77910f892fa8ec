import { z } from "zod";
import { countCalls } from "../hearing/budget.ts";
import { FORMAT } from "../hearing/case.ts";
import { deviationsOf } from "../hearing/deviations.ts";
import { Failure, type JournalEvent } from "../hearing/events.ts";
import { Deviation } from "../hearing/record.ts";
import { withRemedies } from "../hearing/remedy.ts";
import { ProtocolName } from "../protocols/catalog.ts";
import type { StoredCase } from "./stored.ts";

/** A run with no verdict yet. It shows no claims, so that nobody takes a part for the whole. */
export const Unfinished = z.object({
  format: z.literal(FORMAT),
  run: z.string(),
  protocol: ProtocolName,
  state: z.enum(["running", "paused", "interrupted"]),
  question: z.string(),
  outcome: z.null(),
  claims: z.array(z.never()),
  calls: z.number().int(),
  deviations: z.array(Deviation),
  failures: z.array(Failure).describe("Why it is paused."),
});

export type Unfinished = z.infer<typeof Unfinished>;

export function unfinished(
  kase: StoredCase,
  events: readonly JournalEvent[],
  state: Unfinished["state"],
  failures: readonly Failure[] = [],
): Unfinished {
  return {
    format: FORMAT,
    run: kase.run,
    protocol: kase.protocol,
    state,
    question: kase.brief.question.slice(0, 200),
    outcome: null,
    claims: [],
    calls: countCalls(events),
    deviations: deviationsOf(events).filter(({ kind }) => kind !== "cut-short"),
    failures: failures.map(withRemedies).map((failure) => ({
      ...failure,
      // No other seat can answer an amendment.
      remedies: failure.remedies?.filter((remedy) => remedy !== "replace" || !kase.amending),
    })),
  };
}

/** Why the run is paused, unless it has been started again since. */
export function lastPause(events: readonly JournalEvent[]): Failure[] | undefined {
  const last = events.findLast(({ type }) => type === "started" || type === "paused");
  return last?.type === "paused" ? last.failures : undefined;
}
