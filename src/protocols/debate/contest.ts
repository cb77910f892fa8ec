import { sum } from "../../hearing/budget.ts";
import { bestFirst, distinct, idsOf, ofKind } from "./item.ts";
import type { Judged } from "./mode.ts";
import { mean, scoreIn } from "./tally.ts";
import type { ResultOf } from "./verdict.ts";

/** So few that two seats on a side do not beat one by volume. */
const COUNTED = 3;

/**
 * Adds up each side's best distinct arguments: the same ones in every judgement, so that a total is
 * the sum of the scores that are shown. A side wins only if it leads in both orders.
 */
export function weighSides(names: readonly string[], { items, judgements }: Judged) {
  const made = ofKind(items, "argument");
  const sides = names.map((side) => {
    const scoring = distinct(made).filter(({ role, score }) => role === side && score);
    const counted = bestFirst(scoring).slice(0, COUNTED);
    const totals = judgements.map((one) => sum(counted.map((item) => scoreIn(one, item))));
    return { side, total: mean(totals), totals, counted: idsOf(counted) };
  });

  const leaders = judgements.map((_, at) =>
    alone(bestOf(sides.map(({ side, totals }) => ({ id: side, score: totals[at] ?? 0 })))),
  );
  const { winner, undecided } = agreeOn(
    leaders,
    sides.some(({ total }) => total > 0),
  );
  const unsupported = idsOf(made.filter(({ marks }) => !marks?.evidence));
  const result: ResultOf<"contest"> = { kind: "contest", sides, undecided, unsupported };
  return { winner, result };
}

/** The ids with the highest score: several in a tie, and none where nothing scored. */
export function bestOf(candidates: readonly { id: string; score: number }[]): string[] {
  const top = Math.max(...candidates.map(({ score }) => score));
  return idsOf(candidates.filter(({ score }) => score > 0 && score === top));
}

export const alone = ([id, tied]: readonly string[]) => (id && !tied ? id : null);

/** The winner, if every judgement has the same one; else why there is none. */
export function agreeOn(leaders: readonly (string | null)[], hasEvidence: boolean) {
  const [first = null] = leaders;
  if (!hasEvidence) return { winner: null, undecided: "no-evidence" } as const;
  if (leaders.some((leader) => leader !== first)) {
    return { winner: null, undecided: "flipped" } as const;
  }
  return { winner: first, undecided: first === null ? "tied" : null } as const;
}
