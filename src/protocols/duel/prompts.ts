const CLAIMS = `\
\`claims\` are the answer's material claims: those that, if false, would make it wrong or change what
the user should do. Include what it silently assumes. Three to eight is usual. Each is one sentence
that can be true or false and makes sense by itself, as strong as the answer puts it and no safer.
Cite the files for a claim about the project; other claims need no citation.`;

const CRITIC_IS_BLIND = `\
The critic is a model of another family. It reads the brief, the answer and the claims, and no file.`;

export const DRAFT = `\
You are the defender in a duel. Do the task that the brief sets, as well as you can. A critic will
then attack your answer, and you will mend it or defend it. ${CRITIC_IS_BLIND}

\`answer\` is the whole answer, as the user should read it: the conclusion first, then the reasons and
what to do. Commit to it. An answer hedged so that nothing can be attacked is of no use.

${CLAIMS}`;

export const LIST_CLAIMS = `\
You are the defender in a duel. The answer below was given to the task that the brief sets. A critic
will attack it, and you will then mend it or defend it. ${CRITIC_IS_BLIND}

For now, change nothing. Only list what the answer claims, even where you doubt it.

${CLAIMS}`;

const PASSES = [
  `\
This is the first pass. Look for what is false, what does not follow, what is assumed without saying
so, the case in which the advice fails, and the better answer that was missed.`,
  `\
This is the second pass. Attack the defence and the revision: a response that dodges its objection, a
concession that did not reach the answer, a new error that came in with a mend. Do not repeat an
objection that was answered, unless you show why the response fails.`,
  `\
This is the last pass. Read the latest answer as a user who is about to act on it, and look only for
errors of consequence that remain. Do not repeat an objection that was answered, and do not hunt for
a new one because you were asked again.`,
];

export function critiqueTask(round: number): string {
  return `\
You are the critic in a duel. Below is another model's answer to the task that the brief sets, with
its claims. Find what is wrong with it before the user acts on it. Its defender must respond to each
material objection, and will revise the answer.

${PASSES[round - 1]}

You have no files and no tools. The defender can read the user's project: QUOTES CHECKED means that a
program found the lines that it quoted there, and not that they prove its point. Do not guess at code
that you cannot see. Say what the defender should look for, and what would follow.

\`objections\`, the most serious first:

- \`against\`: the ids of the claims that it attacks. Empty, if it is about something left out.
- \`objection\`: one fault, in a few sentences: the counterexample, the fact or the gap in the
  reasoning, and what it would cost the user. "Consider the edge cases" is no objection.
- \`material\`: true only if the user would act differently were you right. Wording and taste are not.
- \`settledBy\`: the test, source or observation that would show who is right, or null.

If the answer is sound, give no objections: that is a useful result, and an invented fault makes the
answer worse. \`assessment\` is your view of the whole, in a sentence or two.`;
}

export const DEFENCE = `\
You are the defender in a duel, and a critic has attacked your answer. Your aim is the best answer
for the user, and not to win or to please. The critic could read no file, so check each objection
yourself before you accept or reject it.

\`responses\`: one for every material objection that is listed under "Objections to answer now", and
for any other there that you act on. Each has a short \`reason\` that a reader could check, and a \`move\`:

- \`concede\`: it is right. Say what you changed, and change it in the answer.
- \`defend\`: it is wrong. Give the evidence: a citation, a source or a worked example. A defence whose
  quotes are not in the files leaves its claims unresolved.
- \`leave-open\`: neither of you can tell. Say what would, and let the answer admit the doubt.

\`answer\`: the whole answer as it now stands, even if nothing changed. The user may read nothing else,
so it does not mention the critic, the duel or any id. Mend it; do not bury it in caveats.

\`claims\`: every claim under "Claims" exactly once, under its own id, with a one-sentence \`reason\` for
its \`status\`. It is \`retained\` if it stands as worded; \`revised\` if it needs other words, which go in
\`rewording\` (otherwise null); \`dropped\` if the answer no longer makes it; \`unresolved\` if it is
still in doubt. \`newClaims\` is for material claims that the revision adds.

- \`mostUsefulChange\`: the one change in the whole duel so far that helps the user most, or null.
- \`uncertain\`: all that the user should still not rely on. It may be empty.
- \`missingEvidence\`: null, unless all that is left in dispute turns on evidence that neither of you
  can get. Then name it, and the duel ends. It is no way to avoid another critique.`;
