import { aside, section, under } from "../../../report/blocks.ts";
import { gistOf } from "../../../report/gist.ts";
import { capitalised, listOf } from "../../../report/phrases.ts";
import type { Block } from "../../../report/view.ts";
import { bestFirst, distinct, type Item, isGrounded, ofKind } from "../item.ts";
import type { DebateVerdict, Proceedings, ResultOf } from "../verdict.ts";
import { type Body, doubtOn, itemBlock, itemsOf, labelled, plain } from "./items.ts";
import { figure, judgedBy, judgesOf, marksText } from "./marks.ts";

type Contest = ResultOf<"contest">;
type Names = Readonly<Record<string, string>>;

/** An adversarial debate, or a steelman. */
export function proposalAccount(verdict: DebateVerdict, result: Contest): Body {
  const body = contestBody(verdict, result);
  const { winner, mode, brief } = verdict;
  const [proposal] = brief.options;
  const lead = [
    ...body.lead,
    ...(proposal ? [aside(`The proposal is the brief's first option: ${proposal}`)] : []),
    aside(mode === "steelman" ? castingOf(verdict) : "The sides were assigned, not chosen."),
  ];
  if (!winner) return { ...body, lead };
  return winner === "for"
    ? { ...body, lead, headline: "Yes: the case for it is stronger.", tone: "good" }
    : { ...body, lead, headline: "No: the case against it is stronger.", tone: "bad" };
}

function castingOf({ debaters }: Proceedings): string {
  const asked = debaters.filter(({ holds }) => holds);
  const leanings = listOf(asked.map(({ seat, holds }) => `${seat} leaned ${holds} it`));
  const isSplit = new Set(asked.map(({ holds }) => holds)).size > 1;
  return `Asked alone, ${leanings}, so ${isSplit ? "each argued the other side" : "the sides were drawn"}.`;
}

/**
 * Two sides, their totals and their cases, under the headline of a contest without a winner.
 * `names` has what each side speaks for, where that is not a proposal.
 */
export function contestBody(debate: Proceedings, result: Contest, names: Names = {}): Body {
  const sides = result.sides.toSorted((a, b) => b.total - a.total);
  const caseName = (side: string) => (side in names ? `for ${names[side]}` : side);
  const argumentsOf = (side: string) =>
    bestFirst(distinct(ofKind(debate.claims, "argument"))).filter(({ role }) => role === side);
  const unsupported = distinct(itemsOf(debate, result.unsupported));
  const counted = sides.flatMap((side) => side.counted);
  const blockOf = (item: Item) =>
    itemBlock(debate, item, {
      byline: [
        ...(unsupported.includes(item) ? [caseName(item.role)] : []),
        ...scoreOf(item, counted),
      ],
      details: labelled(debate, "Why its author thinks it strong", item.details.why),
    });

  return {
    headline: result.undecided === "no-evidence" ? "Your call: no evidence." : "Too close to call.",
    tone: "caution",
    basis: `${basisOf(debate, result.undecided, sides)} ${judgedBy(debate)}`,
    lead: [],
    digest: sides.flatMap(({ side, counted }) =>
      under(`The case ${caseName(side)}`, itemsOf(debate, counted).map(blockOf).map(gistOf)),
    ),
    sections: [
      ...section("Side by side", sideBySide(debate, result)),
      ...sides.flatMap(({ side }) =>
        section(
          `The case ${caseName(side)}`,
          argumentsOf(side)
            .filter((item) => !unsupported.includes(item))
            .map(blockOf),
          "It made no argument that its evidence bears out.",
        ),
      ),
      ...section("Unsupported: these score nothing", unsupported.map(blockOf)),
      ...section("Points", [totalsTable(debate, sides, names)]),
    ],
  };
}

function basisOf(
  debate: Proceedings,
  undecided: Contest["undecided"],
  [ahead, behind]: Contest["sides"],
): string {
  const points = `${figure(ahead?.total)} points to ${figure(behind?.total)}`;
  switch (undecided) {
    case "flipped":
      return judgesOf(debate).length > 1
        ? "The two judges did not put the same side ahead."
        : "The result changed with the order in which the sides were read.";
    case "tied":
      return `The sides tied, ${points}.`;
    case "no-evidence":
      return "Neither side made an argument that its evidence bears out.";
    case null:
      return `${points}, on each side's best three arguments.`;
  }
}

function scoreOf(item: Item, counted: readonly string[]): string[] {
  if (!isGrounded(item)) return [];
  const isSpare = Boolean(item.score) && !counted.includes(item.id);
  return [
    `scores ${figure(item.score)} (${marksText(item.marks)})`,
    ...(isSpare ? ["not among the best three"] : []),
  ];
}

/** Each side's points as the sum of its arguments, and then as each judgement had them. */
function totalsTable(debate: Proceedings, sides: Contest["sides"], names: Names): Block {
  const { debaters, judgements } = debate;
  const hasOneJudge = judgesOf(debate).length === 1;
  const sumOf = (counted: string[]) =>
    itemsOf(debate, counted)
      .map(({ id, score }) => `${id} ${figure(score)}`)
      .join(" + ");
  return {
    kind: "table",
    columns: [
      ...["Side", "Argued by", "Points", "From"],
      ...judgements.map(({ seat, first }) =>
        hasOneJudge ? `"${first}" read first` : `Judge ${seat}`,
      ),
    ],
    rows: sides.map(({ side, total, totals, counted }) => [
      side in names ? `${names[side]} (${side})` : side,
      listOf(debaters.filter(({ role }) => role === side).map(({ seat }) => seat)),
      figure(total),
      sumOf(counted),
      ...totals.map((points) => figure(points)),
    ]),
  };
}

/** A steelman's two cases side by side, the strongest arguments first. */
function sideBySide(debate: Proceedings, { sides }: Contest): Block[] {
  const cases = sides.map(({ counted }) => itemsOf(debate, counted));
  const depth = Math.max(...cases.map((items) => items.length));
  if (depth === 0 || !debate.debaters.some(({ holds }) => holds)) return [];
  const cell = (item?: Item) =>
    item
      ? `${item.id} (${figure(item.score)}${doubtOn(debate, item)}): ${plain(debate, item.claim)}`
      : "";
  const rows = Array.from({ length: depth }, (_, at) => cases.map((items) => cell(items[at])));
  return [{ kind: "table", columns: sides.map(({ side }) => capitalised(side)), rows }];
}
