import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { answer, panel, review } from "../../dist/index.js";
import { cart } from "../support/panel.js";
import { changedCart, findings } from "../support/review.js";
import { scratch, writeFiles } from "../support/scratch.js";
import { isolated, scripted } from "../support/seats.js";

const chats = ["manual:chatgpt", "manual:claude"];
const promptOf = ({ failures }) => readFileSync(failures[0].prompt, "utf8");

test("a chat window is told that it has no files, and so is the user", async () => {
  const asked = { question: "Why?", cwd: scratch(cart), seats: chats, env: isolated() };
  const plan = await panel({ ...asked, dryRun: true });
  expect(plan.prompt).toContain("were given none of its files");
  expect(plan.prompt).not.toContain("working folder");
  expect(plan.notes.join()).toContain("manual:chatgpt and manual:claude will see no code");

  const withFiles = await panel({ ...asked, files: ["src"], dryRun: true });
  expect(withFiles.prompt).toContain('File "src/tax.js":\n1\texport const rate = 0.2;');
  expect(withFiles.notes.join()).not.toContain("no code");
});

test("a review's prompt has the diff once, and the changed files that were not left out", async () => {
  const cwd = changedCart();
  writeFiles(cwd, { "notes.txt": "Private.\n" });
  const prompt = promptOf(await review({ cwd, seats: chats, exclude: ["*.txt"], env: isolated() }));

  expect(prompt.split("diff --git a/src/cart.js")).toHaveLength(2);
  expect(prompt).toContain('File "src/cart.js":\n1\texport function total(items) {');
  expect(prompt).not.toMatch(/Private|rate = 0\.2/);
});

test("a diff that did not fit a chat window is not shipped", async () => {
  const [cwd, env] = [changedCart(), isolated()];
  writeFiles(cwd, { "src/long.js": "console.log('a line of a long file');\n".repeat(3000) });
  const ash = scripted("ash", { review: findings() });
  const paused = await review({ cwd, seats: [ash, chats[0]], env, smokeTest: false });

  expect(promptOf(paused)).toContain('Only the start of "_tribunal/change.diff"');
  expect(promptOf(paused).length).toBeLessThan(75_000);
  const verdict = await answer(paused.run, JSON.stringify(findings()), { env, seats: [ash] });
  expect(verdict.outcome).toBe("human-call");
  expect(verdict.reason).toContain("manual:chatgpt saw only its start");
});
