import { other, real } from "./panel.js";

/**
 * Builders for a debate's answers about `cart`, and scripts that run each mode to a verdict. Every
 * script is plain JSON, so it serves `scripted` and `user` seats alike.
 */

export const item = (claim, traits) => ({ claim, citations: [real], ...traits });
export const argument = (claim, traits) => item(claim, { severity: 3, ...traits });

const response = (move) => (words, traits) =>
  item(`I ${move} "${words}".`, { id: `=${words}`, move, ...traits });
export const [attack, concede] = ["attack", "concede"].map(response);

/** A judge's entry for the item that starts with `words`. */
export const mark = (words, marks) => ({ id: `=${words}`, ...marks });

/** Two debaters who can also judge, so that a script needs no third seat. */
function pair(ash, elm, judge) {
  const answer = { same: [], ...judge };
  return { ash: { ...ash, judge: answer }, elm: { ...elm, judge: answer } };
}

function contest(first, second, traits, marks) {
  const speaker = (own, others) => ({
    argument: { arguments: [item(`${own}.`, traits)] },
    rebuttal: { responses: [attack(others)] },
  });
  return pair(speaker(first, second), speaker(second, first), {
    arguments: [mark(first, { evidence: 9, ...marks }), mark(second, { evidence: 4, ...marks })],
  });
}

const adversarial = contest("The fee pays", "The fee repels", { severity: 3 }, { severity: 3 });

const steelman = contest("The fee pays", "The fee repels", { why: "It holds." }, { strength: 7 });
steelman.ash.leaning = { leaning: "against" };
steelman.elm.leaning = { leaning: "for" };

const inquirer = (own, others, deeper) => ({
  questions: {
    questions: [
      item(own, { asks: "assumption", why: "It sets the price.", assumption: `${own}!` }),
    ],
  },
  answers: {
    answers: [item("It is not.", { id: `=${others}`, unanswerable: false, nextStep: "Test it." })],
    deeper: item(deeper, { why: "Nobody asked.", nextStep: null, restsOn: [] }),
  },
});
const quality = { specificity: 8, evidence: 8, actionability: 6, novelty: 4 };
const socratic = pair(
  inquirer("Is an empty cart free?", "Is the fee taxed?", "Who set the fee?"),
  inquirer("Is the fee taxed?", "Is an empty cart free?", "Why 100?"),
  {
    questions: [
      mark("Is an empty", { ...quality, rating: "confirmed-risk" }),
      mark("Is the fee", { ...quality, rating: "safe" }),
      mark("Who set", { ...quality, rating: "unresolved" }),
      mark("Why 100", { ...quality, rating: "unresolved" }),
    ],
  },
);

export const risk = (claim, traits) =>
  item(claim, { scenario: "Check out.", severity: 3, mitigation: `Mend: ${claim}`, ...traits });
const chain = risk("Empty carts are taxed.", { id: "=The rate", restsOn: ["=An empty cart"] });
const redTeam = pair(
  { attacks: { attacks: [risk("An empty cart costs 5.")] }, chains: { chains: [chain] } },
  {
    attacks: { attacks: [risk("The rate is fixed.", { citations: [other] })] },
    chains: { chains: [] },
  },
  {
    attacks: [
      mark("An empty cart", { evidence: 9, severity: 4 }),
      mark("The rate", { evidence: 9, severity: 2 }),
    ],
    chains: [mark("Empty carts", { evidence: 6, severity: 3 })],
  },
);

export const design = (claim, traits) =>
  item(claim, { changes: ["Edit total."], tradeOffs: ["Work."], complexity: "low", ...traits });
const designer = (proposal, hybrid) => ({
  proposal: { proposal: design(proposal) },
  hybrid: { hybrid: design(hybrid, { why: "It takes the best of each." }) },
});
const remark = { remark: "It fits the code.", restsOn: [] };
const synthesis = pair(
  designer("Drop the fee.", "Waive it for members."),
  designer("Make it a setting.", "Lower it by region."),
  {
    proposals: [
      mark("Drop", { ...remark, concreteness: 9, feasibility: 9, completeness: 5 }),
      mark("Make", { ...remark, concreteness: 6, feasibility: 7, completeness: 5 }),
    ],
    hybrids: [
      mark("Waive", { ...remark, integration: 8, improvement: 8 }),
      mark("Lower", { ...remark, integration: 5, improvement: 6 }),
    ],
  },
);

const investigator = (finding, others, cause, horizon) => ({
  findings: { findings: [item(finding, { when: `When: ${finding}` })] },
  "root-cause": {
    responses: [concede(others)],
    rootCause: item(cause, { restsOn: [`=${others}`] }),
    fixes: [item(`An ${horizon} fix.`, { horizon })],
  },
});
const depth = { depth: 8, accuracy: 9 };
const postmortem = pair(
  investigator("Empty carts were billed.", "The fee shipped", "No cart is exempt.", "immediate"),
  investigator("The fee shipped untested.", "Empty carts", "Nobody tests.", "preventive"),
  {
    findings: [
      mark("The fee shipped", { ...depth, closeness: 5, rating: "contributing" }),
      mark("Empty carts", { ...depth, closeness: 7, rating: "event" }),
    ],
    rootCauses: [
      mark("No cart", { ...depth, closeness: 10 }),
      mark("Nobody", { ...depth, closeness: 4 }),
    ],
  },
);

/** By mode: the scripts of the seats `ash` and `elm`. Where there is a winner, it is ash. */
export const debates = {
  adversarial,
  socratic,
  steelman,
  "red-team": redTeam,
  synthesis,
  postmortem,
};

const patch = (line) => `\
--- a/src/cart.js
+++ b/src/cart.js
@@ -3,3 +3,3 @@
   for (const item of items) sum += item.price * item.count;
-  if (sum < 100) return sum + 5;
+  ${line}
   return sum;
`;

export const patched = {
  guard: "if (sum > 0 && sum < 100) return sum + 5;",
  count: "if (items.length && sum < 100) return sum + 5;",
};

/** Files to put beside `cart`: close scores with their patches, and two reviews that conflict. */
export const ties = {
  "scores.json": JSON.stringify({
    task: "Charge no fee on an empty cart.",
    results: { guard: { pass: true, score: 91 }, count: { pass: true, score: 89 } },
    patches: { guard: "guard.patch", count: "count.patch" },
  }),
  "guard.patch": patch(patched.guard),
  "count.patch": patch(patched.count),
  "approve.md": `Verdict: approve\n\nsrc/cart.js:4 reads \`${real.quote}\`, which is correct.\n`,
  "object.md": `Verdict: request changes\n\n- src/cart.js:4 reads \`${real.quote}\`, and bills empty carts.\n`,
};

/** For either tie. The first side wins: `guard`, or the first review. */
export const tiebreakers = contest("A is right", "B is right", { severity: 3 }, { severity: 3 });
