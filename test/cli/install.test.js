import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { user } from "../support/cli.js";

test("install names the folder and a missing command, and --remove undoes it", async () => {
  const me = user();
  const added = await me.run(["install", "Codex", "--project"]);
  expect(added.code).toBe(0);
  expect(added.stdout).toContain(`${join(me.cwd, ".agents/skills")}\n  duel             added\n`);
  expect(added.stderr).toContain("not on your PATH");

  const removed = await me.run(["install", "codex", "--project", "--remove", "--json"]);
  expect(removed.json.skills.map(({ result }) => result)).toEqual(Array(4).fill("removed"));
  expect(readdirSync(me.cwd)).toEqual([]);
});

test("an unknown agent is refused with the known ones", async () => {
  const { code, stderr } = await user().run(["install", "cursor"]);
  expect(code).toBe(2);
  expect(stderr).toContain("The agents are claude, codex, gemini.");
});
