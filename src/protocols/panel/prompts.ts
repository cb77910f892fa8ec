import { CHECKS, MOVES } from "../examination/prompts.ts";

const CLAIMS = `\
- \`claim\`: one sentence that can be true or false, and that makes sense by itself.
- \`basis\`: \`artifact\` if the project's files show it, and then cite them; \`external\` for outside
  knowledge; \`assumption\` for what you take as given; \`speculative\` for a guess.
- \`confidence\`: the chance that it is true, from 0 to 1.
- \`falsifier\`: the cheapest observation that would show it wrong.
- \`decisive\`: true only if your position would change were it false. Usually one or two are.`;

function positions(options: readonly string[]): string {
  return options.length > 0
    ? `one of the brief's options, exactly as the schema spells it`
    : `\`yes\` to go ahead with what the brief proposes, or \`no\` not to. If the brief proposes
nothing, give your answer in as few words as name it`;
}

export function positionTask(options: readonly string[], maxClaims: number): string {
  return `\
Answer the brief's question by yourself. Other seats are doing the same, and nobody sees another's
answer yet. Investigate first: follow the code to where it is used, and look for the fact that would
make the obvious answer wrong. Keep what the brief states as fact apart from what it guesses.

\`position\` is ${positions(options)}. Say \`undecided\` if the evidence cannot carry an answer.

\`recommendation\` is one plain paragraph for the engineer who must act: what to do, the main reason,
and the first step. It may be printed as the verdict, so it must stand alone.

\`claims\` are the reasons that your position rests on: at most ${maxClaims}, the strongest first, and at
least one decisive unless you are undecided. Three that hold beat ${maxClaims + 3} that sound good.

${CLAIMS}

${CHECKS}`;
}

export const NO_DECISIVE_CLAIM = `\
You have answered this once, and were left with no decisive claim. Any quotes of yours that failed
are listed below. Read the files again and answer in full, quoting only what is really there. If
the evidence does not carry your position, change it or say \`undecided\`.`;

const STANCE = `\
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
