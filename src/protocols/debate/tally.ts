import { sum } from "../../hearing/budget.ts";
import { bestFirst, type Item, isGrounded, type Marks } from "./item.ts";
import type { Mode } from "./mode.ts";
import { findRepeats } from "./repeats.ts";
import type { Judgement } from "./verdict.ts";

/** Gives each item its marks and its score over all judgements, and finds those that repeat. */
export function tally(mode: Mode, items: readonly Item[], judgements: readonly Judgement[]) {
  const scored = items.map((item): Item => {
    const rubric = Object.values(mode.judging.rubrics).find(({ kind }) => kind === item.kind);
    if (!rubric) return item;
    if (!isGrounded(item)) return { ...item, marks: { evidence: 0 }, score: 0 };
    const marks = meanMarks(rubric.marks, entriesFor(judgements, item));
    return { ...item, marks, score: mean(judgements.map((j) => scoreIn(j, item))) };
  });

  const groups = findRepeats(mode, scored, judgements);
  return scored.map((item) => {
    const [lead] = bestFirst(groups.find((group) => group.includes(item)) ?? []);
    return lead && lead !== item ? { ...item, sameAs: lead.id } : item;
  });
}

/** What the judgements say of an item. */
export const entriesFor = (judgements: readonly Judgement[], item: Item) =>
  judgements.flatMap(({ scores }) => scores.filter(({ id }) => id === item.id));

/** An item that its own author gave up scores nothing, whatever the judge makes of it. */
export function scoreIn(judgement: Judgement, item: Item): number {
  return item.status === "overturned" ? 0 : (entriesFor([judgement], item)[0]?.score ?? 0);
}

/** To two decimals, and 0 for no numbers. */
export const mean = (numbers: readonly number[]) =>
  numbers.length > 0 ? Math.round((100 * sum(numbers)) / numbers.length) / 100 : 0;

export function meanMarks(names: readonly string[], all: readonly { marks?: Marks }[]): Marks {
  const meanOf = (name: string) => mean(all.map(({ marks }) => marks?.[name] ?? 0));
  return Object.fromEntries(names.map((name) => [name, meanOf(name)]));
}

export const sumOfMarks = (marks: Marks) => sum(Object.values(marks));
export const productOfMarks = (marks: Marks) => Object.values(marks).reduce((a, b) => a * b, 1);
