import { z } from "zod";
import { eventsOf, type JournalEvent } from "../../hearing/events.ts";
import { totalOf } from "../../hearing/record.ts";
import type { Check, Trial } from "../../ledger/check.ts";
import type { CheckedCitation } from "../../ledger/citation.ts";
import { SERIOUS } from "../../protocols/review/standing.ts";
import type { ReviewVerdict } from "../../protocols/review/verdict.ts";
import type { Spending } from "../evaluation.ts";

export interface Attempt {
  check: Check;
  run?: Trial;
}

/** What one contender holds against a change, and what that cost. */
export interface Entry extends Spending {
  findings: { claim: string; blocks: boolean; citations: CheckedCitation[]; scripts: Attempt[] }[];
}

const FirstReview = z.object({
  findings: z.array(
    z.object({ claim: z.string(), old: z.boolean().optional(), check: z.unknown().optional() }),
  ),
});

/** A seat alone has no second look. So this is what it first wrote, slips and all. */
export function entryOfSeat(
  name: string,
  { claims, record }: ReviewVerdict,
  events: readonly JournalEvent[],
): Entry {
  const isFirst = ({ seat, step }: { seat: string; step: string }) =>
    seat === name && step === "review";
  const written = eventsOf(events, "answered")
    .filter(isFirst)
    .flatMap(({ answer }) => FirstReview.safeParse(answer).data?.findings ?? []);

  const findings = claims.flatMap(({ statements, checks }) =>
    statements.flatMap(({ id, seat, claim, severity = 1, citations, secondLook }) => {
      const own = seat === name && written.findLast((finding) => finding.claim === claim);
      if (!own || own.old) return [];
      const { check, run } = secondLook?.first ?? {};
      const scripts = check ? [{ check, run }] : checks.filter(({ statement }) => statement === id);
      return {
        claim,
        blocks: severity >= SERIOUS,
        citations: secondLook?.first.citations ?? citations,
        scripts: own.check ? scripts : [],
      };
    }),
  );
  const calls = record.log.filter(isFirst);
  return { findings, calls: calls.length, cost: totalOf(calls).cost };
}

export function entryOfVerdict({ claims, calls, record }: ReviewVerdict): Entry {
  const findings = claims
    .filter(({ standing }) => standing !== "dismissed")
    .map(({ claim, decisive, standing, citations, checks }) => ({
      claim,
      blocks: decisive && standing === "confirmed",
      citations,
      scripts: checks.filter(({ side }) => side === "for"),
    }));
  return { findings, calls, cost: record.cost };
}
