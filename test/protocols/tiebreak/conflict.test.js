import { expect, test } from "vitest";
import { findCitations } from "../../../src/evidence/citations/find.ts";
import { findConflicts } from "../../../src/protocols/tiebreak/conflict.ts";
import { splitPassages } from "../../../src/protocols/tiebreak/passages.ts";
import { statedStance } from "../../../src/protocols/tiebreak/stated-stance.ts";
import { real } from "../../support/panel.js";

test.each([
  ["LGTM", "approves"],
  ["# Review\n\nLooks good to me.\n\nOne nit below.", "approves"],
  ["**Verdict:** APPROVE ✅\n**Confidence:** high", "approves"],
  ["Verdict: `approve`\nsrc/cart.js:4 is right.", "approves"],
  ["It is sound.\n\n## Verdict\n\nApprove.", "approves"],
  ['{\n  "verdict": "pass",\n  "notes": []\n}', "approves"],
  ["Verdict: REQUEST_CHANGES", "objects"],
  ["Don’t merge.\n\n- It leaks.", "objects"],
  ["Status: passed\n\n- Final verdict — changes requested", "objects"],
])("the verdict of %j is %s", (text, stance) => {
  expect(statedStance(text)).toBe(stance);
});

test.each([
  "This is nowhere near ready to merge.",
  "Verdict: far from safe",
  "Verdict: approve only after the injection is fixed",
  "Verdict: approve,\nwhen the injection is fixed.",
  "Verdict: approve\n\nOnly after the injection is fixed.",
  "Verdict: ~~approve~~",
  "Ready to merge? No",
  "LGTM?",
  "LGTM\n\nVerdict: reject",
  "Verdict: approve\n\nFinal verdict: not yet",
  "## cart.js\n\nLGTM\n\n## tax.js\n\nIt leaks.",
  "> Verdict: approve\n\nI disagree.",
  "```\nVerdict: approve\n```",
  "Urteil: nicht freigeben",
])("%j has no plain verdict", (text) => {
  expect(statedStance(text)).toBeUndefined();
});

test.each([
  ["LGTM", "Verdict: approve", []],
  ["Request changes.", "Verdict: reject", []],
  ["LGTM", "Request changes.", [{ over: "verdict" }]],
  ["LGTM", "It is far from safe.", [{ over: "unclear" }]],
  ["It leaks.", "It is fine.", [{ over: "unclear" }]],
])("%j and %j have the conflicts %j", (a, b, conflicts) => {
  expect(findConflicts([a, b].map((text) => ({ name: text, text })))).toEqual(conflicts);
});

test("a point keeps its heading, its labels and its code, and no citation is lost", () => {
  const review = `# Review

## src/cart.js

### The fee

Line 4 reads:

\`\`\`js
${real.quote}

# not a heading
\`\`\`

**Fix:** exempt empty carts.

Line 2 is fine.

## Other

- src/tax.js:1 is fixed.
- src/tax.js:2 rounds nothing.
`;
  const passages = splitPassages(review);
  expect(passages.map(({ citations }) => citations.length)).toEqual([1, 1, 1, 1]);
  expect(passages[0].text).toMatch(/The fee[\s\S]*not a heading[\s\S]*exempt empty carts\.$/);
  expect(passages.flatMap(({ citations }) => citations)).toEqual(findCitations(review));
});

test.each([
  ["points", "- A point.\n".repeat(1001)],
  ["citations", "See src/cart.js:4.\n".repeat(1001)],
])("a review with over a thousand %s is refused", (_, review) => {
  expect(() => splitPassages(review)).toThrow(/over the limit of 1000/);
});
