import type { ChangedFile } from "../../evidence/change/change.ts";
import { citesChangedLine, DIFF_PATH } from "../../evidence/change/cited-lines.ts";
import type { Trial } from "../../ledger/check.ts";
import { type CheckedCitation, hasPassed } from "../../ledger/citation.ts";
import { lineOf, printed } from "../../ledger/wagers.ts";
import type { SeatSpec } from "../../seats/spec.ts";
import { rate } from "../rate.ts";
import { totalSpending } from "../score.ts";
import type { Attempt, Entry } from "./entries.ts";
import type { ChangeResult, Mark, ReviewScore } from "./evaluation.ts";

/** What a change's fix shows. */
export interface Truth {
  lines: readonly ChangedFile[];
  /** A script's trial at the fix, by its text. Absent if scripts were not run. */
  trials?: ReadonlyMap<string, Trial>;
}

export const showsAtHead = (attempt: Attempt) => lineOf(attempt) === "expect";

/** Whether a script shows a defect at the head, and no longer does at the fix. */
export function proves(attempt: Attempt, atFix: Trial | undefined): boolean {
  const { check, run } = attempt;
  if (!showsAtHead(attempt) || printed(atFix, check.expect)) return false;
  const atBase = run?.base?.ending === "completed" ? run.base.lastLine : undefined;
  return printed(atFix, check.otherwise) || printed(atFix, atBase);
}

export function markOf({ findings, calls, cost }: Entry, { lines, trials }: Truth): Mark {
  const claims = (fits: (finding: Entry["findings"][number]) => boolean) =>
    findings.filter(fits).map(({ claim }) => claim);
  const isProof = (attempt: Attempt) => proves(attempt, trials?.get(attempt.check.script));
  const isOnFix = (citation: CheckedCitation) =>
    hasPassed(citation) && citation.path !== DIFF_PATH && citesChangedLine(lines, citation);
  return {
    proved: trials ? claims(({ scripts }) => scripts.some(isProof)) : null,
    located: claims(({ citations }) => citations.some(isOnFix)),
    blocking: claims(({ blocks }) => blocks),
    calls,
    cost,
  };
}

/** Counts changes, not findings: a defect that was found twice is one defect. */
export function scoreReviews(results: ChangeResult[], specs: readonly SeatSpec[]) {
  function scoreOf(pick: (result: ChangeResult) => Mark | undefined): ReviewScore {
    const marksOf = (some: ChangeResult[]) => some.flatMap((result) => pick(result) ?? []);
    const regressions = marksOf(results.filter(({ fix }) => fix));
    const clean = marksOf(results.filter(({ fix }) => !fix));
    const share = (marks: Mark[], key: "proved" | "located" | "blocking") =>
      rate(marks.filter((mark) => mark[key]?.length).length, marks.length);
    return {
      proved: regressions.every(({ proved }) => proved) ? share(regressions, "proved") : null,
      located: share(regressions, "located"),
      blocked: share(regressions, "blocking"),
      cleanBlocked: share(clean, "blocking"),
      ...totalSpending([...regressions, ...clean]),
    };
  }
  return {
    seats: specs.map(({ name, family }, at) => ({
      name,
      family,
      ...scoreOf(({ seats }) => seats[at]),
    })),
    pooled: scoreOf(({ pooled }) => pooled),
    tribunal: scoreOf(({ tribunal }) => tribunal),
    results,
  };
}
