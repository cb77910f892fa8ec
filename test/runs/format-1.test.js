import { expect, test } from "vitest";
import { review } from "../../dist/protocols/review/review.js";
import { hearCase } from "../../dist/runs/hear-case.js";

const cited = { path: "a.js", lines: "1", quote: "one();" };
const answer = { findings: [], summary: "Sound.", citations: [cited] };
const hearing = {
  ...{ seats: ["ash", "elm"].map((name) => ({ name, family: name })), roles: {}, ownChecks: [] },
  askAll: async (questions) => questions.map(() => answer),
  tryAskAll: async () => [],
  verify: async (citations) => citations.map((one) => ({ ...one, status: "exact" })),
  ...{ machine: async () => "", read: async () => undefined, unseenBy: async () => [] },
  ...{ shuffle: (_, items) => [...items], show() {} },
};

test.each([
  ["Left out of the snapshot: .env (it holds secrets by convention).", "ship"],
  ["Changed, but not reviewed: src/.env.js (it holds secrets by convention).", "human-call"],
])("a paused review of format 1 with the note %j ends in %s", async (note, outcome) => {
  const files = [{ path: "a.js", status: "modified", binary: false }];
  const kase = { rules: { change: { description: "uncommitted work", files } }, notes: [note] };
  expect(await hearCase(review, hearing, kase)).toMatchObject({ outcome });
});
