export const CHECKS = `\
A check is a short script (sh, node or python) that settles a point by running code, with \`expect\`,
the exact last line that you predict it will print. Attach one whenever running something would
decide a point better than argument; otherwise give null. It runs for up to a minute, from the root
of a throwaway copy of the project, with its installed dependencies and the user's toolchain, and no
network. Build output that git ignores is not there, so build first if you must. Make it call the
project's real code, print one short value, and exit 0 whichever side is right. The other side reads
it and may call it unfair. If it exits 0 with any line but yours, your claim is refuted; if it
crashes, nothing is settled and you lose nothing.`;

const WAGERS = `\
A check is a wager. Read its script. If it tests the point fairly and you expect another last line
than its author does, give that exact line as \`prediction\`. It will be run, and whoever is wrong
loses: for you, the claims listed in \`atStake\`. If it is rigged, or would not decide between those
claims, say why in \`unfair\`. If you expect the author's line, leave both null.`;

export const CLERK = `\
You are the clerk. You take no side, and you do not decide the question. The claims below come from
several seats, in no order. Under each are the real lines that it cites, with the lines around them.
Sort them, by id:

- \`same\`: groups of claims that assert the same thing, so that one is true exactly when the other
  is. The same topic, or the same conclusion for another reason, is not enough. If unsure, leave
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
