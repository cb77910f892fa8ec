import { agreeOn, alone, bestOf } from "../contest.ts";
import { distinct, groupOf, type Item, ofKind } from "../item.ts";
import type { Conclusion, Judged, Mode } from "../mode.ts";
import { entriesFor, scoreIn, sumOfMarks } from "../tally.ts";
import type { Judgement, ResultOf } from "../verdict.ts";

const DIRECT = `\
Two seats each design an answer to the brief. You take the direct road: the best design that works
with the grain of the code as it is.`;

const ALTERNATIVE = `\
Two seats each design an answer to the brief. The other takes the direct road, so think what that
is, and take a different one: solve it in another layer, with other data, or by removing the need.
It must be a design that you would be willing to ship.`;

const DESIGN = `\
- \`claim\`: the approach, in two or three sentences. Cite the lines that it changes or relies on.
- \`changes\`: what to change, in order, one step to an entry, naming the file or function.
- \`tradeOffs\`: what it costs or leaves unsolved. Every real design has some.
- \`complexity\`: \`low\` is hours, in one place; \`medium\` is days; \`high\` takes a migration or new
  infrastructure.`;

const OPENING = `\
Read the code that would have to change, and give one \`proposal\` that an engineer could start on today.

${DESIGN}`;

const HYBRID = `\
You and another seat each proposed a design for the brief, and you owe yours nothing. Check the other
against the files. Then give one \`hybrid\`: a single design in which a strength of each covers a
weakness of the other.
To do both in full is no hybrid, and nor is yours with a courtesy added. Leave things out.

${DESIGN}
- \`why\`: what it takes from each, what it drops, and why it is better than either. If it is not
  better, say so: a proposal can be recommended too.`;

const JUDGING = `\
Two designs were proposed, and then hybrids of them. Check each against the code that it would change.

Mark each of the \`proposals\`, from 0 to 10:

- \`concreteness\`: 10 if an engineer could start without a question; 0 if it is only a wish.
- \`feasibility\`: 10 if it works in this code as described; 0 if it rests on something untrue.
- \`completeness\`: how much of the brief, with its constraints, it meets.

Mark each of the \`hybrids\`, from 0 to 10:

- \`integration\`: 10 if it is one coherent design; 0 if it is two lists joined.
- \`improvement\`: against the better proposal, counting the added work. 5 is no better, and less is
  worse. Above 5 means that you would build it instead.

\`remark\` is one sentence on what most sets it above or below the others. The user may read it, so
describe designs in words, and put their ids in \`restsOn\`.`;

/** A hybrid with this mark for improvement is only as good as the better proposal. */
export const NO_BETTER = 5;

/** The best hybrid that improves on the proposals; failing that, the best proposal. Two, if they tie. */
export function bestDesigns(items: readonly Item[], judgement: Judgement): string[] {
  const scored = (designs: readonly Item[]) =>
    distinct(items)
      .map((lead) => {
        const alike = groupOf(items, lead).filter((item) => designs.includes(item));
        return { id: lead.id, score: Math.max(0, ...alike.map((i) => scoreIn(judgement, i))) };
      })
      .filter(({ score }) => score > 0);
  const improves = (hybrid: Item) =>
    entriesFor([judgement], hybrid).some(({ marks }) => (marks.improvement ?? 0) > NO_BETTER);

  const hybrids = ofKind(items, "hybrid");
  const fields = [hybrids.filter(improves), ofKind(items, "proposal"), hybrids].map(scored);
  return bestOf(fields.find((field) => field.length > 0) ?? []);
}

function conclude({ items, judgements }: Judged): Conclusion<ResultOf<"synthesis">> {
  const picks = judgements.map((judgement) => alone(bestDesigns(items, judgement)));
  const { winner, undecided } = agreeOn(
    picks,
    items.some(({ score }) => score),
  );
  const outcome = winner ? "decided" : "human-call";
  return { outcome, winner, result: { kind: "synthesis", picks, undecided } };
}

const details = ["changes", "tradeOffs", "complexity"] as const;

export const synthesis: Mode<ResultOf<"synthesis">> = {
  roles: { direct: DIRECT, alternative: ALTERNATIVE },
  hasWinner: true,
  fixedRounds: "one to propose, and one to combine the proposals",
  opening: {
    step: "proposal",
    task: OPENING,
    slots: { proposal: { kind: "proposal", details, single: true } },
  },
  reply: {
    step: "hybrid",
    task: HYBRID,
    roleless: true,
    othersTitle: "The other proposal",
    slots: { hybrid: { kind: "hybrid", details: [...details, "why"], single: true } },
  },
  judging: {
    task: JUDGING,
    rubrics: {
      proposals: {
        kind: "proposal",
        marks: ["concreteness", "feasibility", "completeness"],
        score: sumOfMarks,
        remark: true,
      },
      hybrids: {
        kind: "hybrid",
        marks: ["integration", "improvement"],
        score: sumOfMarks,
        remark: true,
      },
    },
  },
  conclude,
};
