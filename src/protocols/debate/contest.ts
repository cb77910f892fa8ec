import { sum } from "../../run/budget.ts";
import { bestFirst, distinct, groupOf, type Item, idsOf, ofKind } from "./item.ts";
import type { Judged } from "./mode.ts";
import { mean, scoreIn } from "./tally.ts";
import type { Judgement, ResultOf } from "./verdict.ts";

/** So few that two seats on a side do not beat one by volume. */
const COUNTED = 3;

/** Adds up each side's best distinct arguments. A side wins only if it leads in both orders. */
export function weighSides(names: readonly string[], { items, judgements }: Judged) {
  const made = ofKind(items, "argument");
  const sides = names.map((side) => {
    const own = made.filter(({ role }) => role === side);
    const best = judgements.map((judgement) => bestOf(own, judgement));
    const totals = best.map((points) => sum(points.map(({ score }) => score)));
    const counted = bestFirst(own).filter((item) => best.flat().some(({ id }) => id === item.id));
    return { side, total: mean(totals), totals, counted: idsOf(counted) };
  });

  const leaders = judgements.map((_, at) =>
    soleBest(sides.map(({ side, totals }) => ({ id: side, score: totals[at] ?? 0 }))),
  );
  const { winner, undecided } = agreeOn(
    leaders,
    sides.some(({ total }) => total > 0),
  );
  const unsupported = idsOf(made.filter(({ marks }) => !marks?.evidence));
  const result: ResultOf<"contest"> = { kind: "contest", sides, undecided, unsupported };
  return { winner, result };
}

function bestOf(own: readonly Item[], judgement: Judgement) {
  return distinct(own)
    .map((lead) => ({
      id: lead.id,
      score: Math.max(...groupOf(own, lead).map((item) => scoreIn(judgement, item))),
    }))
    .filter(({ score }) => score > 0)
    .toSorted((a, b) => b.score - a.score)
    .slice(0, COUNTED);
}

/** Null for a tie, and where nothing scored. */
export function soleBest(candidates: readonly { id: string; score: number }[]): string | null {
  const [best, second] = candidates.toSorted((a, b) => b.score - a.score);
  return best && best.score > (second?.score ?? 0) ? best.id : null;
}

/** The winner, if every judgement has the same one; else why there is none. */
export function agreeOn(leaders: readonly (string | null)[], hasEvidence: boolean) {
  const [first = null] = leaders;
  if (!hasEvidence) return { winner: null, undecided: "no-evidence" } as const;
  if (leaders.some((leader) => leader !== first)) {
    return { winner: null, undecided: "flipped" } as const;
  }
  return { winner: first, undecided: first === null ? "tied" : null } as const;
}
