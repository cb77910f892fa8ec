import { expect, test } from "vitest";
import { findCitations } from "../../../dist/evidence/citations/find.js";
import { verifyCitations } from "../../../dist/evidence/citations/verify.js";
import { findConflicts, readReview } from "../../../dist/protocols/tiebreak/conflict.js";
import { splitPassages } from "../../../dist/protocols/tiebreak/passages.js";
import { statedStance } from "../../../dist/protocols/tiebreak/wording.js";
import { memorySource } from "../../support/memory-source.js";
import { cart, invented, real } from "../../support/panel.js";

test.each([
  ["LGTM", "approves"],
  ["Looks good to me. One nit below.", "approves"],
  ["**Verdict:** APPROVE", "approves"],
  ["Verdict: `approve`", "approves"],
  ["## Verdict\n\nApprove, no blockers.", "approves"],
  ["Verdict: No blocking issues, so merge it.", "approves"],
  ['{\n  "verdict": "pass"\n}', "approves"],
  ["I checked the edge cases, and this is safe to merge.", "approves"],
  ["# Review: APPROVE", "approves"],
  ["I recommend merging it.", "approves"],
  ["This should not be merged.", "objects"],
  ["The leak must be fixed before it can be merged.", "objects"],
  ["Verdict: REQUEST_CHANGES", "objects"],
  ["Recommendation — not approved", "objects"],
  ["Decision: no.", "objects"],
  ["This is not ready to merge.", "objects"],
  ["Don’t merge this.", "objects"],
  ["Looks good at first. But it needs work.", "objects"],
  ["## Conclusion\n\n**Rejected**", "objects"],
  ["Status: passed CI\n\nFinal verdict: changes requested", "objects"],
  ["The server rejects the token, and approves the refund.", undefined],
  ["```\n// LGTM, ship it\n```", undefined],
])("the verdict of %j is %s", (text, stance) => {
  expect(statedStance(text)).toBe(stance);
});

const at = (lines, { path, quote } = real) => `${path}:${lines} reads \`${quote}\`, and`;

test.each([
  ["approval and objection", "LGTM", "Request changes.", ["verdict"]],
  ["approval and a bare finding", "LGTM", `${at(4)} bills empty carts.`, ["verdict"]],
  ["two approvals, one with a remark", "LGTM", `LGTM\n\n${at(4)} took me a while.`, []],
  ["two lists of other findings", `${at(4)} is a bug.`, "src/tax.js:1 is wrong.", []],
  ["the same finding twice", `${at(4)} is a bug.`, `${at(4)} is not correct.`, []],
  [
    "two objections that differ over a line, cited apart",
    `Request changes.\n\n- ${at(4)} is a bug.`,
    `Request changes.\n\n- ${at(1)} is not a bug.\n- src/tax.js:1 is wrong.`,
    ["lines"],
  ],
  [
    "a difference over an invented line",
    `Request changes.\n\n${at(4, invented)} is a bug.`,
    `Request changes.\n\n${at(4)} is fine.`,
    [],
  ],
])("finds the conflicts, if any, of %s", async (_, a, b, over) => {
  const verify = (citations) => verifyCitations(memorySource(cart), citations);
  const read = await Promise.all([a, b].map((text) => readReview({ name: text, text }, verify)));
  expect(findConflicts(read).map((conflict) => conflict.over)).toEqual(over);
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
