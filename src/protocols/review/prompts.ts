import { DIFF_FILE } from "../../evidence/change/change.ts";
import { EXTRAS } from "../../evidence/snapshot/alias.ts";
import { CHECKS, MOVES } from "../examination/prompts.ts";

const CHANGE = `\
The change is the diff in ${EXTRAS}/${DIFF_FILE}, and the project is as that change leaves it.`;

export const REVIEW = `\
Review a change by yourself. Other seats are doing the same. Findings are pooled and never voted
away, so report what you find even if you expect to be alone in it.

${CHANGE} Read
all of the diff, in parts if it is long. Then read the code around it: who calls what changed, and
what relied on what was removed. Look for what the change breaks or exposes, not for what was wrong
before it, and not for matters of taste.

Give one entry in \`findings\` for each distinct defect. None is a good answer when it is true.

- \`claim\`: one sentence that says what is wrong, and that makes sense by itself.
- \`severity\`: 5 loses data, breaches security or stops the service; 4 gives wrong results in use
  that will happen; 3 fails in a rare case; 2 will mislead or slow a maintainer; 1 is a nit. A 4 or 5
  blocks the change, and the other seats will cross-examine it.
- \`scenario\`: the input or the order of events that triggers it, and what then happens.
- \`citations\`: the lines at fault, the main place first. Cite the project's file, not the diff,
  even if the diff is all that you can read: its hunks give the path and the line numbers. For a
  line that the change removes, give the file's path and the line's old number.
- \`confidence\`: the chance that it is real, from 0 to 1.
- \`falsifier\`: the cheapest observation that would show it wrong.

${CHECKS}

\`summary\` is two or three plain sentences on what the change does and what you checked. In the outer
\`citations\`, quote the riskiest lines that you checked and found sound: a review that quotes nothing
is reported as having shown no evidence.`;

export const CROSS_EXAMINATION = `\
You reviewed a change, and your findings are below as claims. So are the serious findings of other
seats that need a second opinion. That you did not find one yourself says nothing against it: most
real defects are found by one reviewer. Trace its scenario through the code. If it can happen and is
as grave as its severity says (4 and 5 block the change), concede. If it cannot happen, was there
before the change, or does not deserve to block it, attack, and say which. Answer every claim below,
once.

${CHANGE}

${MOVES}`;
