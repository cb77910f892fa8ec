import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { dismiss, render } from "../../dist/index.js";
import { user } from "../support/cli.js";
import { concede } from "../support/panel.js";
import { answers, finding } from "../support/review.js";
import {
  branchOfShop,
  commit,
  firstReview,
  histories,
  quoteOf,
  rebaseOnNewMain,
  reprice,
  reviewOf,
  secondReview,
} from "../support/story.js";

test("review, fix one, dismiss one, add a defect, rebase, and review again", async () => {
  const me = user({ cwd: branchOfShop(), scripts: firstReview });
  const flags = [...me.seat(), "--run-checks", "--no-sandbox", "--json"];
  const { json: first } = await me.run(["review", "--base", "main", ...flags]);
  expect(histories(first)).toEqual({ A1: "new", A2: "new", A3: "new" });
  const stored = () => readFileSync(join(me.folderOf(first.run), "verdict.json"), "utf8");
  const before = stored();

  reprice(me.cwd, 5, 0, "Totl", "limit=0\n");
  await me.run(["dismiss", first.run, "a2", "--because", "We are exempt from May."]);
  rebaseOnNewMain(me.cwd);
  const checked = await me.run(["verify", first.run, "--run-checks", "--no-sandbox", "--json"]);
  expect(checked.code).toBe(1);
  expect(checked.json.claims).toMatchObject([
    { id: "A1", now: "fixed", blocks: false },
    { id: "A2", now: "unknown", blocks: false },
    { id: "A3", now: "unknown", blocks: true },
  ]);

  for (const [seat, script] of Object.entries(secondReview)) me.script(seat, script);
  const { json: second } = await me.run(["review", "--since", "last", ...flags]);
  expect(histories(second)).toEqual({ A1: "fixed", A2: "dismissed", A3: "open", A4: "new" });
  expect(second).toMatchObject({
    parent: first.run,
    outcome: "dont",
    since: { files: ["shop.conf"] },
  });
  expect(second.claims.find(({ id }) => id === "A2").why).toContain("We are exempt from May.");
  expect(stored()).toBe(before);

  const { prompt } = me.calls("elm").findLast(({ step }) => step === "review");
  expect(prompt).toContain("-fee=50\\n+fee=5");
  expect(prompt).toContain("The label is misspelt.");
  expect(prompt).not.toMatch(/open all night|Prices change in May|ten times too high/);
  const sarif = JSON.parse(await render(second, "sarif")).runs[0].results;
  expect(sarif.map(({ properties }) => properties.claim)).toEqual(["A3", "A4"]);
});

test("a dismissed line that holds a secret stays dismissed, though each run masks it anew", async () => {
  const cwd = branchOfShop();
  commit(cwd, { "test.yaml": "host: db\npassword: Xk29-fj3Qz81-pw\n" });
  const citations = [quoteOf("password:", "2", "test.yaml")];
  const review = reviewOf(citations[0], [finding("A password is committed.", 5, { citations })]);
  const me = user({ cwd, scripts: { ash: { ...firstReview.ash, review }, elm: firstReview.elm } });
  me.script("elm", { ...firstReview.elm, "cross-examination": answers(concede("A password")) });
  const { json: first } = await me.run(["review", "--base", "main", ...me.seat(), "--json"]);
  await dismiss(first.run, "A1", "It is for tests.", { env: me.env });
  const { json } = await me.run(["review", "--since", "last", ...me.seat(), "--json"]);
  expect(json).toMatchObject({ outcome: "ship", calls: 0, claims: [{ history: "dismissed" }] });
  expect(JSON.stringify(json)).not.toContain("Xk29");
});

test("the demo tells the same story", async () => {
  const { json } = await user().run(["demo", "again", "--json"]);
  expect(histories(json)).toEqual({
    A5: "new",
    A1: "open",
    B3: "open",
    B1: "fixed",
    A2: "dismissed",
  });
});
