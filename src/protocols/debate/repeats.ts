import { withoutChains } from "../../ledger/disputes.ts";
import { canRepeat, type Item, isGrounded } from "./item.ts";
import type { Mode } from "./mode.ts";
import type { Judgement } from "./verdict.ts";

/**
 * Items repeat each other if their words are the same, or if every judgement says so. Code bounds
 * that: groups are not chained, and never span two kinds of item, or the two sides of an argument.
 */
export function findRepeats(mode: Mode, items: readonly Item[], judgements: readonly Judgement[]) {
  const eligible = items.filter((item) => isGrounded(item) && canRepeat(item));
  const classOf = ({ kind, role, details }: Item) =>
    [kind, mode.hasWinner && kind === "argument" && role, details.horizon].join();
  const wordsOf = (item: Item) => `${classOf(item)}:${item.claim.toLowerCase().split(/\s+/)}`;

  const groupings = judgements.map(({ same }) => {
    const groups = same
      .map((ids) => eligible.filter(({ id }) => ids.includes(id)))
      .flatMap((group) => splitBy(group, classOf))
      .toSorted((a, b) => b.length - a.length);
    return withoutChains(groups.map((group) => group.map(wordsOf)));
  });
  return splitBy(eligible, (item) => {
    const words = wordsOf(item);
    const places = groupings.map((groups) => groups.findIndex((group) => group.includes(words)));
    return places.length === 0 || places.includes(-1) ? words : places.join();
  });
}

function splitBy(items: readonly Item[], keyOf: (item: Item) => string): Item[][] {
  return [...new Set(items.map(keyOf))].map((key) => items.filter((item) => keyOf(item) === key));
}
