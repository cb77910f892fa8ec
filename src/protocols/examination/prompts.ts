export const CHECKS = `\
A check is a short script (sh, node or python) that settles a point by running code. Attach one
whenever running something would decide a point better than argument; otherwise give null. Name both
outcomes: \`expect\` is its exact last line if your claim is true, and \`otherwise\` if it is false.
Only those lines count, so print short values that you spell out yourself, the same on every run.
The user reads them without the script, as in "Printed 42 before this change, and TypeError after it".
So print the real value or the error's name where you can foresee it, or else a few plain words.

You cannot run it: the program does, twice, for up to a minute, from the root of a throwaway copy of
the project, with its installed dependencies and no network. Build output that git ignores is not
there, so build first if you must. Call the project's real code: a script that prints the same
without the project shows nothing. Let a failed import or build crash it, which costs you nothing.
So do not pipe into \`tail\` or \`grep\`, and catch only the error that your claim is about, around the
one call that raises it. Exit 0 once you have printed either line.`;

const WAGERS = `\
A check with no output shown is a wager. Read its script. If it tests the point fairly and you expect
another last line than its author does, give that exact line as \`prediction\`. Whoever is wrong
loses: for you, the claims listed in \`atStake\`. If it is rigged, or would not decide between those
claims, say why in \`unfair\`. If you expect the author's line, leave both null.`;

const OLD = `
- \`old\`: the defect is real, but was there before the change, which neither worsens it, exposes it
  nor claims to fix it. It is then listed apart, and blocks nothing.`;

export const secondLookTask = (ofChange: boolean, machine: string) => `\
The program checked your quotes and ran your scripts. For each claim of yours below, something went
wrong. That is normal, since you could test neither. This is your one chance to mend it. Read the
file or the output, work out whether your claim or only its evidence was at fault, and give one item
for each id:

- \`keep\`: you still believe it. For a failed quote, give \`citations\` copied from the real lines. For a
  script that was at fault, give a whole new \`check\`, whose lines say what they did before: do not
  just rename what it printed. If it then prints your \`otherwise\`, your claim is refuted.
- \`withdraw\`: the code shows that the claim is false. A misquote or a broken script does not.\
${ofChange ? OLD : ""}

Leave \`citations\` empty, or \`check\` null, to keep what you gave. \`reason\` is one sentence for the user.

${CHECKS}

${machine}`;

export const CLERK = `\
You are the clerk. You take no side, and you do not decide the question. The claims below come from
several seats, in no order. Under each are the real lines that it cites, with the lines around them.
"What governs each quote" adds the functions, conditions and \`#if\`s that they lie in. Sort the claims,
by id:

- \`same\`: groups of claims that assert the same thing, so that one is true exactly when the other
  is. Defects with one root cause, which one edit would mend, are the same even where their symptoms
  differ. The same topic, or the same conclusion for another reason, is not enough. If unsure, leave
  them apart: a wrong merge shows the user an agreement that does not exist.
- \`conflicts\`: pairs of claims that cannot both be true. Two true facts that point to different
  decisions do not conflict.
- \`unsupported\`: claims whose cited lines, read in context, do not show what the claim says, or
  show the opposite. Open the file if you need more. Do not list a claim that cites nothing, or one
  that you merely disagree with.
- \`samePositions\`: groups of the positions listed below, if there are any, that are one decision in
  other words.

Empty lists are a good answer when they are true.`;

export const MOVES = `\
A claim by another seat is answered in \`responses\`. Check it against the files first.

- \`attack\` it if it is false, does not follow from its lines, or is surer than its evidence allows.
  Say exactly what is wrong, and cite the lines that show it. "I disagree" is no attack.
- \`concede\` it if it is right, and name the line or the argument that forced you. Do not concede to
  be agreeable or because it sounds sure: models often give up right answers that way. Do not attack
  a true claim to defend your side either.

"QUOTES CHECKED" means that the text is really in the file, not that the claim follows from it.
"UNVERIFIED" means that nothing was shown.

A claim of your own is answered in \`revisions\`: \`keep\` it, with your confidence now,
or \`withdraw\` it if you no longer believe it. Where one carries a \`doubt\`, it stands again only on
a new citation that shows it.

Write each reason so that the user can follow it without the ids.

${WAGERS}

To back an attack with a script of your own, give \`check\`. ${CHECKS}`;

export const WAGER = `\
Another seat proposes to settle each point below by running a script. Give one entry for each.

${WAGERS}`;
