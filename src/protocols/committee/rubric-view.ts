import { aside, evidence, quote, text, under } from "../../report/blocks.ts";
import { bracketedPlaces } from "../../report/citation-text.ts";
import { listOf } from "../../report/phrases.ts";
import type { Block } from "../../report/view.ts";
import type { CommitteeVerdict, Label } from "./verdict.ts";

/** The scores, the ranks, and each charge that a candidate breaks a constraint. */
export function rubricResult(verdict: CommitteeVerdict): Block[] {
  const { rankings, candidates } = verdict;
  // The chair reads marked parts only if both revisions saw something to combine.
  const mayCombine = candidates.every(({ couldCombine }) => couldCombine);
  const members = rankings.map(({ seat }) => seat).join(" + ");
  const ranks = rankings.map(({ seat, first, sameDecision, combinable }): [string, string] => [
    seat,
    [
      `ranks ${first} first`,
      ...(sameDecision ? ["calls them the same decision"] : []),
      ...(mayCombine ? [`would combine ${listOf(combinable) || "nothing"}`] : []),
    ].join("; "),
  ]);
  return [
    scoreTable(verdict),
    aside(`Scores from 0 to 5, as ${members}. A total is each score times its weight.`),
    { kind: "facts", rows: ranks },
    ...charges(verdict),
    ...under(
      "The best objection that each could find to its own rank",
      rankings.map(({ seat, objection }) => quote(objection, seat)),
    ),
  ];
}

/** The totals, and each charge with its place. */
export function rubricInBrief({ candidates, totals, disqualified, rankings }: CommitteeVerdict) {
  const scores = candidates.map(
    ({ id }) =>
      `${id} scores ${totals[id]}${disqualified.includes(id) ? " and is disqualified" : ""}`,
  );
  const charged = rankings.flatMap(({ seat, violations }) =>
    violations.map(
      ({ candidate, constraint, citations }) =>
        `${seat} says that ${candidate} breaks "${constraint}"${bracketedPlaces(citations)}`,
    ),
  );
  const caveat = "The members read each other before they ranked, so their agreement is no proof.";
  return [text([`Of 1,000, ${scores.join("; ")}.`, ...charged, caveat].join("\n"))];
}

function scoreTable({
  brief,
  candidates,
  rankings,
  totals,
  disqualified,
}: CommitteeVerdict): Block {
  const labels = candidates.map(({ id }) => id);
  const scores = (label: Label, name: string) =>
    rankings
      .flatMap((ranking) => ranking.scores)
      .filter(({ candidate, criterion }) => candidate === label && criterion === name)
      .map(({ score }) => score)
      .join(" + ");
  const total = (label: Label) =>
    `${totals[label]}${disqualified.includes(label) ? ", disqualified" : ""}`;
  return {
    kind: "table",
    columns: ["Criterion", "Weight", ...labels],
    rows: [
      ...brief.criteria.map(({ name, weight }) => [
        name,
        String(weight),
        ...labels.map((label) => scores(label, name)),
      ]),
      ["Total, of 1,000", "", ...labels.map(total)],
    ],
  };
}

function charges({ rankings, brief }: CommitteeVerdict): Block[] {
  const blocks = rankings.flatMap(({ seat, violations }) =>
    violations.flatMap((charge) => [
      text(
        `${seat} says that ${charge.candidate} breaks "${charge.constraint}"\n${charge.evidence}`,
      ),
      ...evidence(charge.citations),
    ]),
  );
  const isClear = blocks.length === 0 && brief.constraints.length > 0;
  return isClear ? [text("Neither member found a broken constraint.")] : blocks;
}

/** What each member gave as the ground for each score. */
export function scoreGrounds({ brief, candidates, rankings }: CommitteeVerdict): Block[] {
  return brief.criteria.flatMap(({ name }): Block[] => {
    const items = candidates.flatMap(({ id }) =>
      rankings.flatMap(({ seat, scores }) =>
        scores
          .filter(({ candidate, criterion }) => candidate === id && criterion === name)
          .map(
            (found) =>
              `${id}, ${found.score} from ${seat}: ${found.evidence}${bracketedPlaces(found.citations)}`,
          ),
      ),
    );
    return [
      { kind: "heading", text: name },
      { kind: "list", items },
    ];
  });
}
