// What the modes' prompts share. Each mode's own words are in its file.

export const ITEMS = `\
Every item needs a citation, to the lines that show it. One with no quote that passes scores zero,
however right it is. Code that does something is evidence; a comment, a document or the brief shows
only what someone believes. Each \`claim\` may be printed alone for the engineer who must act, so
write it in plain words that need no other item, and put no id in it.`;

const STAMPS = `\
"QUOTES CHECKED" means that the text is really in the file, not that the claim follows from it.
"UNVERIFIED" means that nothing was shown.`;

export const RELAYED = `\
What has been said is below, without names and in no order. An item of yours that is missing was
thrown out, as its quotes were not in the files.
${STAMPS}`;

export const LATER_ROUND = `\
This is a later round: what you are to answer are attacks on your side. To concede one on an
argument of your own is to withdraw that argument. Do not repeat what has been said.`;

export const PROPOSAL = `\
The proposal is what the brief asks about. If it names alternatives, the proposal is the first.`;

export const ALREADY_SO = `\
If the project already does what is proposed, say so in your first argument, and argue about keeping
it that way.`;

export const ADVOCATE = `\
The side was given to you, and the reader knows that. Your job is to find the best that is true of
it. Another seat will check each argument against the files, and a judge marks what survives.`;

export const BEST_THREE = `\
Give up to five \`arguments\`, one point in each, in a sentence or two. Only a side's best three
distinct arguments count, so a weak or repeated one gains nothing. If your side has only one honest
argument, give one.`;

export const SEVERITY = `\
\`severity\` is how much it should weigh in the decision, if it is true: 5 settles the matter alone
(lost data, a breach, an outage); 4 is serious harm or gain; 3 is real but can be worked around;
2 is minor; 1 is a matter of taste.`;

export const RESPONSES = `\
Open the files, and give one entry in \`responses\` for each item that you are to answer.

- \`attack\` it if it is false, does not follow from its lines, or matters less than it says. Say in
  \`claim\` exactly what is wrong, and cite the lines that show it. To restate your own view is no attack.
- \`concede\` it if it is right, and say in a sentence what forced you. A concession alone needs no
  citation, so do not repeat the item's. Do not concede to be agreeable, and do not attack what is
  true: the judge reads the same lines.`;

export const JUDGE = `\
You are the judge. You argue nothing, and you do not know who said what in the debate below. Under
each item are the real lines that it cites, with the lines around them. Read those before its
words, and open the files where they are not enough.
${STAMPS}`;

export const EVIDENCE_MARK = `\
\`evidence\` is how well the cited lines show it, once you have weighed all that was said against
it: 10 if they show it outright; 7 with one small, safe step of reasoning; 4 if they only suggest
it, or it rests on a comment, a document or the brief; 0 if they do not show it, or it was refuted.`;

export const RESPONSES_COUNT = `\
An attack lowers a mark only as far as it is right, and two that say the same count as one.`;

export const JUDGE_RULES = `\
\`same\` holds groups of items that state the very same fault, fact or design in other words, so that
a reader of one learns nothing from the rest. A shared topic or a shared remedy is not enough: if one
could be true and the other false, keep them apart. An item in a group still gets its own entry.

Give an entry for every id that a list allows, and mark each by itself. Length, confidence, place in
the list and your own view of the question count for nothing. Add nothing up and name no winner:
the program does that.`;
