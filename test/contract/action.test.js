import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import which from "which";
import { addToSummary } from "../../src/action/runner.ts";
import { action, root, runStep, startStep } from "../support/action.js";
import { user } from "../support/cli.js";
import { clerk } from "../support/panel.js";
import { changedCart, finding, findings } from "../support/review.js";
import { git, repository, scratch, writeFiles } from "../support/scratch.js";

/** A checkout of a pull request with one commit, and the inputs that seat two scripts on it. */
function pullRequest(ash, elm = ash) {
  const cwd = changedCart();
  git(cwd, "update-ref", "refs/remotes/origin/main", "HEAD");
  git(cwd, "commit", "--all", "--message=Raise the limit");
  const me = user({ cwd, scripts: { ash, elm } });
  return { me, inputs: { seats: "ash,\n elm\n", config: me.config } };
}

test("a confirmed finding fails the gate, and all text from outside stays text", async () => {
  const commands = "\n::error::forged\r::set-output name=outcome::ship ##[error]forged";
  const [first, second] = [`Carts pay a fee.${commands}`, "A fee is paid."];
  const { me, inputs } = pullRequest(
    { review: findings(finding(first, 5)), clerk: clerk({ same: [["=Carts pay", "=A fee"]] }) },
    { review: findings(finding(second, 5)) },
  );
  const context = '--no-sandbox "; touch made; $(touch made) `touch made`';
  const question = "--dry-run";
  const step = await runStep(me, { ...inputs, context, question, "fail-on": "human-call, dont" });

  expect(step.code).toBe(1);
  expect(step.commands).toEqual([expect.stringMatching(/^::error title=Tribunal's gate failed::/)]);
  expect(step.log).toContain("forged");
  expect(step.summary).toMatch(/^# Don't merge/);
  expect(step.outputs).toMatchObject({ state: "finished", outcome: "dont" });
  expect(Object.keys(step.outputs).sort()).toEqual(Object.keys(action.outputs).sort());

  const { results } = JSON.parse(readFileSync(step.outputs["sarif-file"], "utf8")).runs[0];
  expect(results).toMatchObject([{ level: "error" }]);
  const { brief } = JSON.parse(readFileSync(join(step.outputs.record, "verdict.json"), "utf8"));
  expect(brief).toMatchObject({ question, context });
  expect(git(me.cwd, "status", "--porcelain")).toBe("");
});

test("an outcome that fail-on does not name passes", async () => {
  const { me, inputs } = pullRequest({ review: findings() });
  const step = await runStep(me, inputs);
  expect(step).toMatchObject({ code: 0, commands: [], outputs: { outcome: "ship" } });
});

test.each([{}, { base: "origin/main" }])(
  "a file that an earlier step left is no part of the change, with %j",
  async (given) => {
    const { me, inputs } = pullRequest({ review: findings() });
    writeFiles(me.cwd, { "left.txt": "A login.\n" });
    const { outputs } = await runStep(me, { ...inputs, ...given });
    const { change } = JSON.parse(readFileSync(join(outputs.record, "verdict.json"), "utf8"));
    expect(change.files.map(({ path }) => path)).toEqual(["src/cart.js"]);
  },
);

test("a summary over GitHub's limit is cut at a line's end, and says so", () => {
  const file = join(scratch(), "summary");
  vi.stubEnv("GITHUB_STEP_SUMMARY", file);
  onTestFinished(() => vi.unstubAllEnvs());
  addToSummary("`é`\n".repeat(300_000));
  const summary = readFileSync(file, "utf8");
  expect(summary).toMatch(/^\*\*This is only the start of the report.*\n`é`\n$/s);
  expect(1024 * 1024 - Buffer.byteLength(summary)).toBeOneOf([0, 1, 2, 3, 4]);
});

test.each([
  ["true", 3, "error"],
  ["False", 0, "warning"],
])("a pause is no failed gate: with fail-on-pause %s it exits %i", async (word, code, level) => {
  const broken = { "smoke-test": { $: { stderr: "::error::forged", exit: 1 } } };
  const { me, inputs } = pullRequest({}, broken);
  const step = await runStep(me, { ...inputs, "fail-on-pause": word });

  expect(step.code).toBe(code);
  expect(step.commands).toEqual([
    expect.stringContaining(`::${level} title=Tribunal has no verdict::The review was paused: elm`),
  ]);
  expect(step.outputs).toEqual({ state: "paused", record: expect.any(String) });
  expect(step.summary).toContain("# Paused.");
});

test("a cancelled job leaves no seat running", async () => {
  const { me, inputs } = pullRequest({}, { "smoke-test": { $: { hang: true } } });
  const { child, done } = startStep(me, inputs);
  await vi.waitFor(() => expect(me.calls("elm")).toHaveLength(1), { timeout: 30_000 });
  child.kill("SIGINT");

  expect(await done).toMatchObject({ code: 130, outputs: { state: "interrupted" } });
  expect(() => process.kill(me.calls("elm")[0].pids[0], 0)).toThrow("ESRCH");
});

test.each([
  [{ seats: " " }, { GITHUB_BASE_REF: "main" }, "The input seats is empty."],
  [
    { "run-checks": "maybe" },
    { GITHUB_BASE_REF: "main" },
    'The input run-checks cannot be "maybe".',
  ],
  [{}, {}, "This event is no pull request"],
  [{}, { GITHUB_BASE_REF: "unfetched" }, "fetch-depth: 0"],
])("the input %j on the event %j exits 2 with its cause", async (given, event, cause) => {
  const { me, inputs } = pullRequest({});
  const step = await runStep(me, { ...inputs, ...given }, event);
  expect(step).toMatchObject({ code: 2, outputs: { state: "error" } });
  expect(step.commands).toEqual([expect.stringContaining(cause)]);
  expect(me.calls("ash")).toEqual([]);
});

test("no expression is part of a script", () => {
  for (const { run = "" } of action.runs.steps) expect(run).not.toContain("${{");
});

const actionlint = which.sync("actionlint", { nothrow: true });

// CI installs it.
test.runIf(actionlint)(
  "actionlint accepts the example workflow against action.yml, and not a misspelt input",
  () => {
    const example = readFileSync(join(root, "examples/github/review.yml"), "utf8");
    const local = example.replace("uses: OWNER/tribunal@COMMIT", "uses: ./");
    const cwd = repository({ "action.yml": readFileSync(join(root, "action.yml")) });
    const lint = (workflow) => {
      writeFiles(cwd, { ".github/workflows/tribunal.yml": workflow });
      execFileSync(actionlint, { cwd, stdio: "pipe" });
    };
    expect(() => lint(local)).not.toThrow();
    expect(() => lint(local.replace("max-cost:", "most-cost:"))).toThrow();
  },
);
