import { other, real } from "./panel.js";

/** Builders for a committee's answers about the `cart` project of panel.js. */
export const rubric = {
  question: "How should small carts pay for shipping?",
  criteria: [
    { name: "Fairness", weight: 60 },
    { name: "Effort", weight: 40 },
  ],
  constraints: ["Prices stay as they are."],
};

/** The command up to its seats: `[...committeeArgs, ...you.seat()]`. */
export const committeeArgs = [
  ...["committee", rubric.question, "--yes"],
  ...rubric.criteria.flatMap(({ name, weight }) => ["--criterion", `${name}=${weight}`]),
  ...rubric.constraints.flatMap((constraint) => ["--constraint", constraint]),
];

export const [KEEP, DROP] = ["Keep the fee.", "Drop the fee."];

export const reason = (claim, citations = [real]) => ({ criterion: "Fairness", claim, citations });

const caveats = { tradeOffs: ["It costs."], failureTest: "Sales fall.", unresolvedFacts: [] };

export function proposal(decision, ...reasons) {
  return { decision, reasons, ...caveats };
}

/** Its parts are "First: DECISION" and "Then: DECISION". */
export function revision(decision, traits = {}) {
  return {
    bestCaseForOther: "It is simple.",
    weaknessOfOther: "It is blunt.",
    weaknessOfOwn: "It is untried.",
    decision,
    parts: [`First: ${decision}`, `Then: ${decision}`],
    withdrawn: [],
    newReasons: [],
    ...caveats,
    nextStep: "Tell the shop.",
    changed: "The wording.",
    couldCombine: null,
    disagreement: "Who should pay.",
    ...traits,
  };
}

/** `scores` are for Fairness and Effort, by decision. `accuses` and `combines` list first words. */
export function ranking(first, { scores = {}, accuses = [], combines = [], ...traits } = {}) {
  const backing = { evidence: "So the code says.", citations: [real] };
  return {
    assessments: [KEEP, DROP].map((decision) => ({
      id: `=${decision}`,
      scores: rubric.criteria.map(({ name }, index) => ({
        criterion: name,
        ...backing,
        score: scores[decision]?.[index] ?? 3,
      })),
      violations: accuses.includes(decision)
        ? [{ constraint: rubric.constraints[0], ...backing }]
        : [],
    })),
    first: `=${first}`,
    objection: "It is close.",
    sameDecision: false,
    combinable: combines.map((words) => `=${words}`),
    ...traits,
  };
}

/** Scripts in which ash proposes to keep the fee (A) and elm to drop it (B). */
export function members(ashRanks, elmRanks, revised = {}) {
  return {
    ash: {
      proposal: proposal(KEEP, reason("Small carts cost more to ship.")),
      revision: revision(KEEP, revised),
      ranking: ashRanks,
    },
    elm: {
      proposal: proposal(DROP, reason("Tax already covers it.", [other])),
      revision: revision(DROP, revised),
      ranking: elmRanks,
    },
  };
}

/** Six calls that end `decided`: both rank B first. */
export const unanimous = members(ranking(DROP), ranking(DROP));

/** Six calls that end `human-call`, for `resume --choose`. */
export const forked = members(ranking(KEEP), ranking(DROP));
