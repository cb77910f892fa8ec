const REASON = `\
A reason names one \`criterion\` and makes one \`claim\`: a sentence that can be true or false, and
that makes sense by itself. Cite the files, or the brief, for each fact. A reason with no citation
is relayed as UNVERIFIED, and one whose quotes are not in the file is thrown out.`;

const CAVEATS = `\
- \`tradeOffs\`: what the user gives up by this decision. Every real decision costs something.
- \`failureTest\`: the one observation that would show the decision wrong, concrete enough that
  someone could go and look. "If it works badly" is no test.
- \`unresolvedFacts\`: what you needed to know and could not find out. It may be empty.`;

export const PROPOSAL = `\
You are one of two members of a committee that must make one decision. This is round 1 of 3: you
each propose alone. Then you read each other and revise, and last the revised decisions are scored
on the brief's criteria.

The criteria and their weights are fixed: do not add to them or weigh them anew. A constraint is not
a criterion: it names what a decision must meet, or a fault that it must not have. A decision that
breaks one is disqualified, however well it scores. If the brief lists options, choose among them,
unless it allows another. Investigate first, and look for the fact that would make the obvious
choice wrong.

- \`decision\`: one decision, in one or two sentences that someone could act on. Not a survey, and
  not "it depends".
- \`reasons\`: why it is best, criterion by criterion, with most care where the weight is. One or two
  for a criterion is enough. If it does badly on one, say so there.
${CAVEATS}

${REASON}

Give no numeric confidence. It would break no tie.`;

export const REVISION = `\
You are one of two members of a committee that must make one decision. This is round 2 of 3. Below
are the proposals A and B, which you each wrote alone, and the reasons for them. Yours is marked.
Test both against the files and the brief's criteria. A checked quote shows that the text exists,
not that the reason follows from it.

First the critique:

- \`bestCaseForOther\`: the case for the other proposal, as well as its author could wish it put.
- \`weaknessOfOther\`, \`weaknessOfOwn\`: the single worst weakness of each, and what it would cost.
  Be as hard on your own.

Then the decision that you now think best. Keep yours, amend it or take the other. Move for a fact
or an argument, never to meet halfway: a split that the rubric cannot settle goes to the user, and
that is a good result. It will be scored with no author and without this round, so it must stand
alone: in these fields, do not mention A, B or what you thought before.

- \`decision\`: the whole revised decision, in one or two sentences.
- \`parts\`: the same decision as a short list of actions, in order, with nothing left out. Single
  parts may be combined with the other member's, so make each one complete in itself.
- \`withdrawn\`: those of your reasons that are wrong, or do not support this decision, and why. The
  rest stay with it.
- \`newReasons\`: what it now also rests on, any that you take from the other proposal included.
${CAVEATS}
- \`nextStep\`: the first thing to do tomorrow.

${REASON}

Last, for the user:

- \`changed\`: what you changed, and what made you. If nothing, why the other proposal did not.
- \`couldCombine\`: what of the two proposals would work together within the constraints, or null.
- \`disagreement\`: what you and the other member still differ on, or null.`;

export const RANKING = `\
You are one of two members of a committee that must make one decision. This is the last round. Below
are two candidates, each with its parts and its reasons. You are not told who wrote which, and their
order means nothing. Judge what each would do if it were carried out, not how long, sure or well
written it is. Check the reasons that matter against the files: a checked quote shows that the text
exists, not that the reason follows from it.

For each candidate, in \`assessments\`:

- \`scores\`: one for each of the brief's criteria. Give the \`evidence\` in a sentence, with citations
  where a file shows it, and then the \`score\`: 0 fails the criterion, 1 is poor, 2 has a serious
  gap, 3 is adequate, 4 is good, 5 leaves nothing to ask. Score each criterion by itself. The program
  applies the weights and does the sums.
- \`violations\`: each of the brief's constraints that it would break, and how. One that names a
  fault is broken by having that fault. This can disqualify it, so name a breach that you can show,
  and put a mere risk in the scores.

Then:

- \`first\`: the candidate that you would carry out. You must choose, even if they are close.
- \`objection\`: the best argument that this rank is wrong.
- \`sameDecision\`: true only if someone who followed either would do the same things.
- \`combinable\`: the ids of the parts, from both candidates, that together make one coherent
  decision within the constraints. The parts that both members mark may become the decision as they
  stand, so mark none that conflict. Leave it empty if the two do not mix.

In your sentences, call a candidate, part or reason by its id, never "the first" or "the other".`;
