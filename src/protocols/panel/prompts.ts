import { jsonLine } from "../../hearing/relay.ts";
import { CHECKS, MOVES } from "../examination/prompts.ts";
import type { Matter } from "./matter.ts";

const CLAIMS = `\
- \`claim\`: one sentence that can be true or false, and that makes sense by itself.
- \`basis\`: \`artifact\` if the project's files or the brief show it, and then you must quote them;
  \`external\` for outside knowledge; \`assumption\` for what you take as given; \`speculative\` for
  a guess.
- \`confidence\`: the chance that it is true, from 0 to 1.
- \`falsifier\`: the cheapest observation that would show it wrong.
- \`decisive\`: true only if your position would change were it false. Usually one or two are.`;

const YES_OR_NO = `\
\`yes\` to go ahead with what is proposed, or \`no\` not to. If nothing is proposed, answer the question
as it is put: \`yes\`, \`no\`, or as few words as name your answer`;

function positions({ id, options, isClosed }: Matter): string {
  const subject = id ? `For ${id}, \`position\`` : "`position`";
  if (isClosed) return `${subject} is one of the brief's options, exactly as the schema spells it.`;
  if (options.length === 0) return `${subject} is ${YES_OR_NO}.`;
  return `${subject} is one of ${jsonLine(options)}. If another answer is clearly better, or these
are not what is asked, give yours in as few words as name it.`;
}

const SEVERAL = `\
The brief asks several questions. Give each its own entry in \`answers\`, which must make sense without
the others.`;

export function positionTask(
  matters: readonly Matter[],
  maxClaims: number,
  machine: string,
): string {
  return `\
Answer the brief's question by yourself. Other seats are doing the same, and nobody sees another's
answer yet. Investigate first: follow the code to where it is used, and look for the fact that would
make the obvious answer wrong. Keep what the brief states as fact apart from what it guesses.

${[...(matters.length > 1 ? [SEVERAL] : []), ...matters.map(positions)].join("\n\n")}
Say \`undecided\` if the evidence cannot carry an answer.

\`proposes\` is true if the question proposes an action, so that \`yes\` means "go ahead", as in "Should
we drop the table?". It is false if it asks what is so, as in "Does the loop have a bug?".

\`recommendation\` is one plain paragraph for the engineer who must act: what to do, the main reason,
and the first step. It may be printed as the verdict, so it must stand alone.

\`claims\` are the reasons that your position rests on: at most ${maxClaims}, the strongest first, and at
least one decisive unless you are undecided. Three that hold beat ${maxClaims + 3} that sound good.

${CLAIMS}

${CHECKS}

${machine}`;
}

export const NO_DECISIVE_CLAIM = `\
You have answered this once, and gave a position with no decisive claim. Answer in full, with the
claims that it rests on. If the evidence does not carry it, change it or say \`undecided\`.`;

export const onlyAbout = (id: string) =>
  `The brief asks several questions. This step is about ${id} alone, and so is every position in it.`;

export const SAME_POSITION = `\
You gave a position. Other seats worded theirs differently, and they may mean what you do. Say
\`same\`: true only if someone who followed any one of them would do just what you meant. If they
differ in anything that matters to the user, or you are unsure, say false: that costs nothing, and
a wrong "true" reports an agreement that does not exist.`;

export const STANCE = `\
End with your \`position\` and \`recommendation\` as they are now. The recommendation must stand
alone, as the user may read nothing else. Change your position only if a decisive claim of yours
fell or a new fact outweighs it. To keep or join a position, copy its words exactly.

\`newClaims\` is for a fact that nobody has stated, or a claim of yours that needs other words
(withdraw the old one). It is usually empty. A new claim will not be debated, so show it:

${CLAIMS}`;

export const CROSS_EXAMINATION = `\
You gave a position, and your claims are below. So are the claims of other seats that dispute it.
This is the only round in which they are examined, so what you let pass is taken as true.
Answer every claim below, once.

${MOVES}

${STANCE}`;

export const REVISION = `\
A decisive claim has been withdrawn or refuted, and more than one position still stands. Below is how
each claim fared: its status, the attacks on it, and what any check printed. This is the last round.
State only what changed. Leave a claim out of \`responses\` and \`revisions\` and your earlier move on it
holds. Disagreement that is left goes to the user as it is, so do not agree for the sake of ending.

${MOVES}

${STANCE}`;
