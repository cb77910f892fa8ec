import { aside, quote, section, under } from "../../../report/blocks.ts";
import { gistOf } from "../../../report/gist.ts";
import { capitalised, listOf } from "../../../report/phrases.ts";
import type { Block } from "../../../report/view.ts";
import { bestFirst, type Item, isGrounded, ofKind } from "../item.ts";
import { bestDesigns, NO_BETTER } from "../modes/synthesis.ts";
import { entriesFor } from "../tally.ts";
import type { DebateVerdict, ResultOf } from "../verdict.ts";
import { type Body, itemBlock, itemsOf, labelled, list, plain, sourceOf } from "./items.ts";
import { figure, judgedBy, judgesOf } from "./marks.ts";

type Synthesis = ResultOf<"synthesis">;

/** Two proposals and two hybrids, each in full, with the recommended one or the finalists first. */
export function synthesisAccount(verdict: DebateVerdict, result: Synthesis): Body {
  const designs = verdict.claims.filter(({ status }) => status !== "dropped");
  const [best] = itemsOf(verdict, [verdict.winner]);
  const picks = verdict.judgements.flatMap((judgement) => bestDesigns(verdict.claims, judgement));
  const finalists = itemsOf(verdict, [...new Set(picks)]);
  // A design that repeats another is shown whole too, so it is not folded into that one.
  const apart = { claims: designs.map(({ sameAs: _, ...design }) => design) };
  const blockOf = (design: Item) =>
    itemBlock(apart, design, {
      byline: [
        `${design.details.complexity} complexity`,
        ...(design.sameAs ? [`the same design as ${design.sameAs}`] : []),
      ],
      details: detailsOf(verdict, design),
    });
  const others = designs.filter((one) => !finalists.includes(one));
  const inBrief = (design: Item) =>
    `${plain(verdict, design.claim)} (${sourceOf(verdict, design)})`;

  return {
    headline: best ? `Recommended: ${nameOf(best)}.` : tooClose(finalists),
    tone: best ? "good" : "caution",
    basis: `${basisOf(verdict, result, best)} ${judgedBy(verdict)}`,
    lead: best ? [blockOf(best)] : [],
    digest: [
      ...(best ? planOf(verdict, best) : finalists.map(blockOf).map(gistOf)),
      ...under("Passed over", list(others.map(inBrief))),
    ],
    sections: [
      ...section("The finalists", best ? [] : finalists.map(blockOf)),
      ...section(finalists.length > 0 ? "The other designs" : "The designs", others.map(blockOf)),
      ...section("Marks", marksOf(designs)),
    ],
  };
}

const nameOf = ({ kind, role, id, seats }: Item) =>
  kind === "hybrid" ? `${listOf(seats)}'s hybrid (${id})` : `the ${role} proposal (${id})`;

function tooClose(finalists: readonly Item[]): string {
  if (finalists.length === 0) return "Your call: no evidence.";
  return `Too close to call: ${finalists.map(nameOf).join(" or ")}.`;
}

function basisOf(verdict: DebateVerdict, { undecided, picks }: Synthesis, best?: Item): string {
  const picked = picks.map((id) => id ?? "none");
  switch (undecided) {
    case "flipped":
      return judgesOf(verdict).length > 1
        ? `The judges differ: ${listOf(judgesOf(verdict).map((seat, at) => `${seat} puts ${picked[at]} first`))}.`
        : `The best design changed with the order of reading: ${picked.join(", then ")}.`;
    case "tied":
      return "The best two designs got the same marks.";
    case "no-evidence":
      return "No design rests on a quote that passed.";
    case null:
      return best?.kind === "hybrid"
        ? "It has the best marks of the hybrids, and the judge finds it better than either proposal."
        : "It has the best marks of the proposals, and no hybrid improves on it.";
  }
}

function planOf(verdict: DebateVerdict, { details: { changes = [], tradeOffs = [] } }: Item) {
  const inWords = (entries: string[]) => entries.map((entry) => plain(verdict, entry));
  return [
    ...under("Changes", list(inWords(changes), { ordered: true })),
    ...under("Trade-offs", list(inWords(tradeOffs))),
  ];
}

function detailsOf(verdict: DebateVerdict, design: Item): Block[] {
  const [{ remark = "", restsOn = [] } = {}] = entriesFor(verdict.judgements, design);
  const judges = judgesOf(verdict);
  const judge = judges.length > 1 ? `${judges[0]} as judge` : "the judge";
  return [
    ...planOf(verdict, design),
    ...labelled(verdict, "Why it is better", design.details.why),
    ...(remark ? [quote(plain(verdict, remark), `${judge}, on ${listOf(restsOn)}`)] : []),
  ];
}

/** A table for each kind of design, as the two have different marks and their sums do not compare. */
function marksOf(designs: readonly Item[]): Block[] {
  const tables = (["proposal", "hybrid"] as const).flatMap((kind): Block[] => {
    const marked = bestFirst(ofKind(designs, kind).filter(isGrounded));
    const names = Object.keys(marked[0]?.marks ?? {});
    const rows = marked.map(({ id, marks = {} }) => [
      id,
      ...names.map((name) => figure(marks[name])),
    ]);
    return rows.length > 0
      ? [{ kind: "table", columns: [kind, ...names].map(capitalised), rows }]
      : [];
  });
  const scale = `Each is out of 10. A hybrid comes before the proposals if its improvement is over ${NO_BETTER}.`;
  return tables.length > 0 ? [...tables, aside(scale)] : [];
}
