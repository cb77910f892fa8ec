import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { decide, readRun, render, retro } from "../../dist/index.js";
import { hold } from "../support/hearing.js";
import { agreeing, cart, differing } from "../support/panel.js";
import { git, repository } from "../support/scratch.js";

const adrOf = async ({ result, env }) => render(await readRun(result.run, { env }), "adr");

test("a decision lies beside the verdict, and gives a record in the MADR layout", async () => {
  const cwd = repository(cart);
  const held = await hold(differing, { cwd, constraints: ["No new service."] });
  const { result, env, folder } = held;
  const stored = readFileSync(join(folder, "verdict.json"), "utf8");
  expect(await adrOf(held)).toMatch(/^---\nstatus: proposed\n.*No option is chosen/s);

  await decide(result.run, "no", { env, because: "It costs too much." });
  await decide(result.run, "YES.", { env, because: "Because finance wants it." });
  const adr = await adrOf(held);
  expect(adr.match(/^#+ .*/gm)).toEqual([
    "# Should small carts ship free?",
    "## Context and Problem Statement",
    "## Decision Drivers",
    "## Considered Options",
    "## Decision Outcome",
    "### Evidence",
    "### Dissent",
    "### Confirmation",
    "## More Information",
  ]);
  const [, outcome, evidence, dissent, confirmation, more] = adr.split(
    /## (?:Decision O|[ED][vi]|Conf|More)/,
  );
  expect(adr).toMatch(/^---\nstatus: accepted\n.*No new service/s);
  expect(outcome).toContain('Chosen option: "yes", because finance wants it.');
  expect(evidence).toContain("A1: The fee is fair. (checked: src/cart.js:4)");
  expect(dissent).toMatch(/elm, against A1.*For "no":.*B1: The fee is unfair/s);
  expect(confirmation).toContain("A1: Run it.");
  expect(more).toContain(git(cwd, "rev-parse", "HEAD").slice(0, 12));
  expect(more).toContain("It costs too much.");
  expect(adr).not.toContain(cwd);
  expect(readFileSync(join(folder, "verdict.json"), "utf8")).toBe(stored);
});

test("the user's words stay text, and lose their secrets", async () => {
  const held = await hold(agreeing);
  const token = `ghp_${"aB3dE6gH9".repeat(4)}`;
  const because = `${token}\n\n# Injected\n<script>[a](http://x.test)`;
  await decide(held.result.run, "Wait <b>", { env: held.env, because });
  const html = new MarkdownIt({ html: true }).render(await adrOf(held));
  expect(html).toContain("<li>Wait &lt;b&gt;</li>");
  expect(html).not.toMatch(/<script|<a |<h1>Injected/);
  expect(readFileSync(join(held.folder, "addenda.jsonl"), "utf8")).not.toContain(token);
});

test("what is not whole is refused, and a torn line loses only itself", async () => {
  const { result, env, folder } = await hold(agreeing);
  await expect(decide(result.run, "no", { env })).rejects.toThrow("--because");
  await expect(retro(result.run, { env })).rejects.toThrow("Say how");
  await expect(retro(result.run, { env, claims: { Z1: true } })).rejects.toThrow("no finding or");
  await expect(retro(result.run, { env, claims: { A1: true, b1: false } })).rejects.toThrow("both");

  await retro(result.run, { env, held: false });
  appendFileSync(join(folder, "addenda.jsonl"), '{"kind":"deci');
  await retro(result.run, { env: { ...env, CLAUDECODE: "1" }, lesson: "Ask finance." });
  expect((await readRun(result.run, { env })).addenda).toMatchObject([
    { held: false, byAgent: false },
    { lesson: "Ask finance.", byAgent: true },
  ]);
});
