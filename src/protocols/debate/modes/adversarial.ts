import { weighSides } from "../contest.ts";
import type { Conclusion, Judged, Mode } from "../mode.ts";
import {
  ADVOCATE,
  ALREADY_SO,
  BEST_THREE,
  EVIDENCE_MARK,
  PROPOSAL,
  RESPONSES,
  RESPONSES_COUNT,
  SEVERITY,
} from "../prompts.ts";
import { productOfMarks } from "../tally.ts";
import type { ResultOf } from "../verdict.ts";

const FOR = `\
You argue FOR the proposal: that it should go ahead now. Look for what it mends, and for what goes
on breaking without it. ${PROPOSAL}`;

const AGAINST = `\
You argue AGAINST the proposal: that it should not go ahead as it stands. Look for what it would
break or cost, and for a cheaper way to the same end. ${PROPOSAL}`;

const OPENING = `\
${ADVOCATE}

Investigate first: follow the code to where it is used. A good argument names a fact of this
project and says what follows from it for the decision. One that could be said of any project is
worth nothing.
${ALREADY_SO}

${BEST_THREE}

${SEVERITY} The judge sets its own, so nothing is gained by raising yours.`;

const REBUTTAL = `\
The other side has spoken. The judge will mark its arguments after reading what you say of them.

${RESPONSES}`;

const JUDGING = `\
Two sides argued, and answered each other. Mark each of their \`arguments\`.

${EVIDENCE_MARK}
${RESPONSES_COUNT}

${SEVERITY}
Set it yourself: the author's figure is a plea. A true fact that does not help its side is a 1.`;

/** For a proposal and against it. */
export function concludeProposal(debate: Judged): Conclusion<ResultOf<"contest">> {
  const { winner, result } = weighSides(["for", "against"], debate);
  return { outcome: winner ? (winner === "for" ? "ship" : "dont") : "human-call", winner, result };
}

export const adversarial: Mode<ResultOf<"contest">> = {
  roles: { for: FOR, against: AGAINST },
  hasWinner: true,
  opening: {
    step: "argument",
    task: OPENING,
    slots: { arguments: { kind: "argument", details: ["severity"] } },
  },
  reply: {
    step: "rebuttal",
    task: REBUTTAL,
    slots: { responses: { kind: "response", details: ["move"], answers: true } },
  },
  judging: {
    task: JUDGING,
    rubrics: {
      arguments: { kind: "argument", marks: ["evidence", "severity"], score: productOfMarks },
    },
  },
  conclude: concludeProposal,
};
