import { type Item, isGrounded, ofKind } from "../../../protocols/debate/item.ts";
import { entriesFor } from "../../../protocols/debate/tally.ts";
import type { DebateVerdict, ResultOf } from "../../../protocols/debate/verdict.ts";
import { quote, section, text } from "../../blocks.ts";
import { listOf } from "../../phrases.ts";
import type { Block } from "../../view.ts";
import {
  type Body,
  figure,
  itemBlock,
  itemsOf,
  judgedBy,
  labelled,
  marksText,
  plain,
} from "./items.ts";

type Synthesis = ResultOf<"synthesis">;

/** Two proposals and two hybrids, each in full, with the recommended one first. */
export function synthesisAccount(verdict: DebateVerdict, result: Synthesis): Body {
  const designs = verdict.claims.filter(({ status }) => status !== "dropped");
  const [best] = itemsOf(verdict, [verdict.winner]);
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
  const others = (kind: Item["kind"]) =>
    ofKind(designs, kind)
      .filter((design) => design !== best)
      .map(blockOf);

  const unsettled = result.undecided === "no-evidence" ? "Your call: no evidence." : undefined;
  return {
    headline: best
      ? `Recommended: ${best.kind === "hybrid" ? "a hybrid of both" : "one of the"} proposals (${best.id}).`
      : (unsettled ?? "Too close to call."),
    tone: best ? "good" : "caution",
    basis: `${basisOf(result, best)} ${judgedBy(verdict)}`,
    lead: [...(best ? [blockOf(best)] : []), ...scoresOf(designs)],
    sections: [
      ...section(best?.kind === "hybrid" ? "The other hybrid" : "Hybrids", others("hybrid")),
      ...section(
        best?.kind === "proposal" ? "The other proposal" : "Proposals",
        others("proposal"),
      ),
    ],
  };
}

function basisOf({ undecided, picks }: Synthesis, best: Item | undefined): string {
  switch (undecided) {
    case "flipped":
      return `The best design changed with the order of reading: ${picks.map((id) => id ?? "a tie").join(", then ")}.`;
    case "tied":
      return "The best two designs got the same marks.";
    case "no-evidence":
      return "No design rests on a quote that passed.";
    case null:
      return best?.kind === "hybrid"
        ? "It has the best marks of the hybrids."
        : "It has the best marks of the proposals, and no hybrid improves on it.";
  }
}

function detailsOf(verdict: DebateVerdict, design: Item): Block[] {
  const { changes = [], tradeOffs = [], why } = design.details;
  const list = (label: string, entries: string[], ordered: boolean): Block[] => {
    const items = entries.map((entry) => plain(verdict, entry));
    return items.length > 0 ? [text(label), { kind: "list", items, ordered }] : [];
  };
  const [{ remark = "", restsOn = [] } = {}] = entriesFor(verdict.judgements, design);
  return [
    ...list("Changes:", changes, true),
    ...list("Trade-offs:", tradeOffs, false),
    ...labelled(verdict, "Why it is better", why),
    ...(remark ? [quote(plain(verdict, remark), `the judge, on ${listOf(restsOn)}`)] : []),
  ];
}

function scoresOf(designs: readonly Item[]): Block[] {
  const rows = designs
    .filter(isGrounded)
    .map(({ id, kind, marks = {}, score }) => [
      `${kind} ${id}`,
      `${figure(score)} of ${10 * Object.keys(marks).length}`,
      marksText(marks),
    ]);
  return rows.length > 0 ? [{ kind: "table", columns: ["Design", "Points", "Marks"], rows }] : [];
}
