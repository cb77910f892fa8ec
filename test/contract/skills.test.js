import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { user } from "../support/cli.js";
import { forked } from "../support/committee.js";
import { debates, ties } from "../support/debate.js";
import { conceding, critique, draft, mended, objection } from "../support/duel.js";
import { mockApi } from "../support/mock-api.js";
import { agreeing, cart, moves } from "../support/panel.js";
import { changedCart, finding, findings } from "../support/review.js";
import { scratch } from "../support/scratch.js";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const names = readdirSync(new URL("../../skills", import.meta.url));

/** An agent that can type only what a skill holds. `untried` are the commands that it has not. */
function agent(name, me, files = {}) {
  const skill = read(`skills/${name}/SKILL.md`);
  const commands = skill.match(/(?<=^|`)tribunal [^`\n]+/gm);
  const block = (language) => new RegExp(`\`\`\`${language}\n([^\`]*)`).exec(skill)?.[1] ?? "";
  const texts = { BRIEF: block("markdown"), SCORES: block("json"), ...files };
  const folder = scratch(texts);
  const blanks = Object.fromEntries(Object.keys(texts).map((file) => [file, join(folder, file)]));
  const untried = new Set(commands);

  /** Runs the one command that holds `words`, with the flags that a user's set-up would add. */
  async function type(words, fills = {}, ...flags) {
    const [command, ...others] = commands.filter((line) => line.includes(words));
    expect(others).toEqual([]);
    untried.delete(command);
    const fill = (word) => word.replace(/[A-Z]{2,}/g, (blank) => ({ ...blanks, ...fills })[blank]);
    return me.run([...command.split(" ").slice(1).map(fill), ...flags]);
  }

  async function start(...args) {
    const { code, stdout, stderr } = await type(...args);
    expect(code, stderr).toBe(0);
    blanks.RUN = stdout.trim();
  }
  return { type, start, untried, folder };
}

test.each(names)("%s is in the Agent Skills format", (name) => {
  const [, head] = /^---\n(.*?)\n---\n/s.exec(read(`skills/${name}/SKILL.md`));
  expect(parse(head)).toEqual({
    name,
    description: expect.stringMatching(/^[^<>]{1,1024}$/),
    license: "MIT",
    compatibility: expect.stringMatching(/^.{1,500}$/),
  });
});

test("the plugin and the marketplace agree with the package", () => {
  const plugin = JSON.parse(read(".claude-plugin/plugin.json"));
  const [entry] = JSON.parse(read(".claude-plugin/marketplace.json")).plugins;
  expect(plugin.version).toBe(JSON.parse(read("package.json")).version);
  expect(entry.mcpServers).toEqual(plugin.mcpServers);
  expect(entry.skills.toSorted()).toEqual(names.map((name) => `./${name}`));
});

test("every command of the tribunal skill works as it is written", async () => {
  const hanging = { position: { $: { hang: true } } };
  const { ash, elm } = debates["red-team"];
  const me = user({ cwd: scratch(cart), scripts: { ash: { ...ash, ...hanging }, elm } });
  const { type, start, untried } = agent("tribunal", me, {
    FIRST: ties["approve.md"],
    SECOND: ties["object.md"],
    "first.patch": ties["guard.patch"],
    "second.patch": ties["count.patch"],
  });
  const byHand = ["--seat", "manual:ash", "--seat", "manual:elm"];

  await start("debate", { MODE: "red-team" }, ...me.seat());
  const verdict = await type("wait");
  expect(verdict.code).toBe(0);
  expect(verdict.stdout).toContain("An empty cart costs 5.");

  await start("panel", {}, ...me.seat());
  expect((await type("cancel")).stdout).toContain("Interrupted.");
  await start("resume");
  expect((await type("cancel")).code).toBe(0);

  for (const tie of ["--review", "SCORES"]) {
    await start(tie, {}, ...byHand);
    expect(await type("wait")).toMatchObject({
      code: 3,
      stdout: expect.stringContaining("argument"),
    });
  }
  me.script("ash", { ...agreeing.ash, amendment: moves("ship") });
  me.script("elm", { ...agreeing.elm, amendment: moves("ship") });
  await start("panel", {}, ...me.seat());
  await type("wait");
  const words = {
    WORD: "question",
    CHOICE: "Go ahead",
    REASON: "Cheap.",
    HELD: "yes",
    TEXT: "So.",
  };
  for (const command of ["decide", "adr", "--held", "retro --json", "runs --here", "amend"]) {
    const { code, stderr } = await type(command, words);
    expect(code, stderr).toBe(0);
  }
  await me.run(["cancel"]);
  expect((await type("doctor")).stdout).toContain("codex");
  expect([...untried]).toEqual([]);
});

test("every command of the tribunal-review skill works as it is written", async () => {
  const fix = { summary: "Go back.", edits: [{ path: "src/cart.js", find: "100", replace: "50" }] };
  const steps = { review: findings(finding("Carts of 60 pay a fee.", 2, { fix })) };
  const me = user({ cwd: changedCart(), scripts: { ash: steps, elm: { review: findings() } } });
  const { type, start, untried } = agent("tribunal-review", me);
  const fills = { BASE: "main", REASON: "We want that." };

  await start("BASE --detach", fills, ...me.seat());
  const [{ id }] = (await type("wait", {}, "--json")).json.claims;
  expect((await type("markdown", { ID: id })).stdout).toContain("Carts of 60");
  expect((await type("patch", { ID: id })).stdout).toContain("+  if (sum < 50)");
  expect((await type("verify")).code).toBe(0);
  expect((await type("dismiss", { ...fills, ID: id })).code).toBe(0);
  await start("--since", fills, ...me.seat());
  const [again] = (await type("wait", {}, "--json")).json.claims;
  expect(again).toMatchObject({ id, history: "dismissed", dismissal: { byAgent: true } });
  expect([...untried]).toEqual([]);
});

test("every command of the duel skill works as it is written", async () => {
  const objections = critique(objection("It does not say how small."));
  const api = await mockApi([{ fault: "500" }, { text: JSON.stringify(objections) }]);
  onTestFinished(api.close);
  const env = { OPENAI_BASE_URL: `${api.url}/v1`, OPENAI_API_KEY: "dummy" };
  const me = user({ cwd: scratch(cart), env });
  const { type, start, untried, folder } = agent("duel", me, {
    ANSWER: draft.answer,
    claims: JSON.stringify(conceding.ash.claims),
    defence: JSON.stringify(conceding.ash.defence),
  });

  await start("duel", { VENDOR: "anthropic" }, "--quick");
  const turn = await type("wait");
  expect(turn.code).toBe(3);
  const [, prompt] = /Give this prompt to host:anthropic:\s+(.+)/.exec(turn.stdout);
  expect(readFileSync(prompt, "utf8")).toContain(draft.answer);

  await start("answer RUN", { REPLY: join(folder, "claims") });
  expect((await type("wait")).stdout).toContain("--resend");
  await start("--resend");
  expect((await type("wait")).code).toBe(3);
  const last = await type("answer RUN", { REPLY: join(folder, "defence") });
  expect(last.stdout).toContain(mended);
  expect(api.requests).toHaveLength(2);
  expect([...untried]).toEqual([]);
});

test("every command of the model-committee skill works as it is written", async () => {
  const named = JSON.stringify(forked)
    .replaceAll("Fairness", "Safety")
    .replaceAll("Effort", "Simplicity");
  const me = user({ cwd: scratch(cart), scripts: { ...JSON.parse(named), oak: {} } });
  const { type, start, untried } = agent("model-committee", me);

  expect((await type("--dry-run", {}, ...me.seat("ash", "oak"))).stdout).toContain("Billed");
  expect(me.calls("ash")).toEqual([]);
  await start("BRIEF --yes", {}, ...me.seat("ash", "oak"));
  expect((await type("wait")).code).toBe(3);
  await start("--replace", { OLD: "oak", NEW: "elm" });
  expect((await type("wait")).stdout).toContain("--choose");
  expect((await type("--choose", { CHOICE: "A" }, "--json")).json.outcome).toBe("decided");
  expect([...untried]).toEqual([]);
});
