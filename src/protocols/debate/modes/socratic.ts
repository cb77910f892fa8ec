import {
  bestFirst,
  distinct,
  groupOf,
  type Item,
  idsOf,
  isGrounded,
  isInPlay,
  ofKind,
} from "../item.ts";
import type { Conclusion, Judged, Mode } from "../mode.ts";
import { entriesFor, meanMarks, sumOfMarks } from "../tally.ts";
import type { ResultOf } from "../verdict.ts";

const FOUNDATIONS = `\
You question the foundations of what the brief says or plans. Ask what it takes for granted
(\`assumption\`), what exactly a loose word in it means (\`clarifying\`), and how anyone knows what
it states as fact (\`evidence\`).`;

const IMPLICATIONS = `\
You question what follows from what the brief says or plans. Ask how it looks to those whom it leaves
out, such as a user, an operator or an attacker (\`viewpoint\`), what happens next if it is done
(\`consequence\`), and whether it is the right question at all (\`meta\`).`;

const FREE = `\
Other seats question the foundations of the brief, and what follows from it. You are free: ask
what both are likely to miss, and give in \`asks\` the kind that fits best.`;

const OPENING = `\
Nobody argues and nobody wins. The aim is to find what the person deciding has not yet asked.

Read the code, and give up to four \`questions\`. A good one could be asked only of this project,
and its answer could change the decision. Do not disguise an opinion as a question.

- \`claim\`: the question itself. Cite the lines that made you ask it.
- \`why\`: what would be done differently, depending on the answer.
- \`assumption\`: the belief that it puts to the test, as a plain statement that the brief needs to
  be true, such as "Every caller retries." Null if there is none.`;

const ANSWERS = `\
Give one entry in \`answers\` for each question that you are to answer. Find out; do not guess. If one
repeats a question of yours, answer it all the same, in brief: the other seat may pass over yours.

- \`claim\`: the answer first, then the reason. Cite the lines that show it.
- \`unanswerable\`: true if the project's files cannot tell. Then say in \`claim\` what is missing.
  That is worth more than a likely story.
- \`nextStep\`: the one thing that the engineer should now do or find out. Null if all is well.

Then ask one \`deeper\` question, which nobody could have asked before these answers, with \`why\` it
matters and the \`nextStep\` that would answer it. \`restsOn\` names the items that led you to it.`;

const JUDGING = `\
The seats questioned the brief, and answered each other. Mark each of the \`questions\`, from 0 to 10:

- \`specificity\`: 10 if it could be asked only of this code; 0 if of any project.
- \`evidence\`: how clearly its cited lines give cause to ask it.
- \`actionability\`: how directly an answer would change what is done.
- \`novelty\`: 10 if the brief's author has plainly not thought of it; 0 if the brief asks it.

\`rating\` is what the answers show of its \`assumption\`:

- \`confirmed-risk\`: cited lines show that it is false, or that harm follows if it is and the code has
  no guard. It need not be known that this will happen.
- \`safe\`: cited lines show that it holds, or a guard for when it does not.
- \`unresolved\`: the lines show neither, or the question has no assumption.`;

const ratings = ["confirmed-risk", "unresolved", "safe"] as const;
const marks = ["specificity", "evidence", "actionability", "novelty"];

function conclude({ debaters, items, judgements }: Judged): Conclusion<ResultOf<"inquiry">> {
  const asked = ofKind(items, "question");
  const questions = bestFirst(distinct(asked).filter(isGrounded));
  const answersTo = (question: Item) =>
    ofKind(items, "answer").filter(({ answers = "" }) =>
      idsOf(groupOf(items, question)).includes(answers),
    );
  const settles = (answer: Item) => isGrounded(answer) && !answer.details.unanswerable;
  const isAnswered = (question: Item) => answersTo(question).some(settles);

  /**
   * It takes judges who agree, and a checked answer. One that cannot tell what will happen may still
   * show that nothing guards against it, so it can confirm a risk but never make one safe.
   */
  const ratingOf = (question: Item) => {
    const given = entriesFor(judgements, question).map(({ rating }) => rating);
    const agreed = ratings.find((rating) => given.every((one) => one === rating));
    const isShown = answersTo(question).some(agreed === "safe" ? settles : isGrounded);
    return (isShown && agreed) || "unresolved";
  };
  const byRating = ratings.flatMap((rating) => questions.filter((q) => ratingOf(q) === rating));

  const offersStep = (item: Item) =>
    item.details.nextStep?.trim() &&
    isInPlay(item) &&
    (isGrounded(item) || item.details.unanswerable);
  // Seats that answer one question mostly advise one thing, so each question gives one step.
  const nextSteps = byRating
    .filter((question) => ratingOf(question) !== "safe")
    .flatMap((question) => [question, ...answersTo(question)].find(offersStep) ?? []);

  const result: ResultOf<"inquiry"> = {
    kind: "inquiry",
    assumptions: byRating
      .filter(({ details }) => details.assumption?.trim())
      .map((question) => ({ question: question.id, rating: ratingOf(question) })),
    answered: idsOf(byRating.filter(isAnswered)),
    open: idsOf(questions.filter((question) => !isAnswered(question))),
    nextSteps: idsOf(nextSteps),
    quality: debaters.map(({ seat }) => {
      const own = asked.filter(({ seats }) => seats.includes(seat));
      return { seat, marks: meanMarks(marks, own) };
    }),
  };
  return { outcome: "reported", winner: null, result };
}

export const socratic: Mode<ResultOf<"inquiry">> = {
  roles: { foundations: FOUNDATIONS, implications: IMPLICATIONS, free: FREE },
  hasWinner: false,
  fixedRounds: "one to ask questions, and one to answer them",
  opening: {
    step: "questions",
    task: OPENING,
    slots: { questions: { kind: "question", details: ["asks", "why", "assumption"] } },
  },
  reply: {
    step: "answers",
    task: ANSWERS,
    slots: {
      answers: { kind: "answer", details: ["unanswerable", "nextStep"], answers: true },
      deeper: { kind: "question", details: ["why", "nextStep"], single: true, restsOn: true },
    },
  },
  judging: {
    task: JUDGING,
    rubrics: { questions: { kind: "question", marks, ratings, score: sumOfMarks } },
  },
  conclude,
};
