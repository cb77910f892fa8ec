import { z } from "zod";
import type { Hearing } from "../../../hearing/hearing.ts";
import { castInOrder } from "../hold-debate.ts";
import type { Mode } from "../mode.ts";
import {
  ALREADY_SO,
  BEST_THREE,
  EVIDENCE_MARK,
  PROPOSAL,
  RESPONSES,
  RESPONSES_COUNT,
} from "../prompts.ts";
import { productOfMarks } from "../tally.ts";
import type { Debater, ResultOf } from "../verdict.ts";
import { adversarial, concludeProposal } from "./adversarial.ts";

const LEANING = `\
Say only which way you lean: \`for\` the proposal or \`against\` it. ${PROPOSAL}
A short look at the project is enough. Give no reasons.`;

const charge = (side: string) => `\
You build the strongest case ${side} the proposal, whatever you think of it yourself.
${PROPOSAL}`;

const OPENING = `\
Write the case that the side's ablest supporter would read and say "yes, that is why". Do not hedge,
and do not set up a weak version in order to knock it down. Look in the project for the facts that
its opponents would rather not discuss, and pass over the arguments that they have a ready answer to.
${ALREADY_SO}

${BEST_THREE}

\`why\` says in a sentence why this is the strongest form of the point: which usual objection it
survives, or what an opponent must give up in order to deny it.`;

const REBUTTAL = `\
The strongest case for the other side is below. Find where it breaks: the premise that the files do
not bear out, the step that does not follow, the condition under which it stops being true. Answer
its best reading, not a slip of wording.

${RESPONSES}`;

const JUDGING = `\
Each side built the strongest case that it could, and then showed where the other's breaks. Mark
each of their \`arguments\`.

${EVIDENCE_MARK}
${RESPONSES_COUNT}

\`strength\` is how far it should move someone who holds the other view, if it is true: 10 if they
would have to change their mind; 5 if they would have to change their plan; 0 if they could grant it
and lose nothing.`;

const Side = z.enum(["for", "against"]);

/** The first two seats each take the side that they do not hold. If they hold one, lots are drawn. */
async function cast(hearing: Hearing): Promise<Debater[]> {
  const schema = z.object({ leaning: Side });
  const leanings = await hearing.askAll(
    hearing.seats
      .slice(0, 2)
      .map(({ name }) => ({ seat: name, step: "leaning", task: LEANING, schema })),
  );
  const held = leanings.map(({ leaning }) => leaning);
  const sides = held[0] === held[1] ? hearing.shuffle("sides", Side.options) : held.toReversed();
  return castInOrder(hearing, Side.options).map((debater, index) =>
    index < 2 ? { ...debater, role: sides[index] ?? debater.role, holds: held[index] } : debater,
  );
}

export const steelman: Mode<ResultOf<"contest">> = {
  roles: { for: charge("FOR"), against: charge("AGAINST") },
  cast,
  hasWinner: true,
  opening: {
    step: "argument",
    task: OPENING,
    slots: { arguments: { kind: "argument", details: ["why"] } },
  },
  reply: { ...adversarial.reply, task: REBUTTAL },
  judging: {
    task: JUDGING,
    rubrics: {
      arguments: { kind: "argument", marks: ["evidence", "strength"], score: productOfMarks },
    },
  },
  conclude: concludeProposal,
};
