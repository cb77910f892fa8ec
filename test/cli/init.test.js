import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { user } from "../support/cli.js";
import { changedCart } from "../support/review.js";
import { writeFiles } from "../support/scratch.js";

const CONFIG = ".config/tribunal/config.yaml";
const CHATS = ["--seat", "manual:chatgpt", "--seat", "manual:claude"];
const read = (...path) => readFileSync(join(...path), "utf8");

test("init writes what the flags choose, keeps the rest, and its first command runs", async () => {
  const me = user({ cwd: changedCart() });
  const mine = "# Mine.\nseats:\n  codex: {model: 4.10}\n";
  writeFiles(me.env.HOME, { [CONFIG]: mine });
  const more = ["--skills", "codex", "--action", "acme/tribunal@abc123", "--json"];
  const { json } = await me.run(["init", ...CHATS, ...more]);

  expect(read(me.env.HOME, CONFIG)).toBe(`${mine}defaultSeats: [manual:chatgpt, manual:claude]\n`);
  expect(readdirSync(join(me.env.HOME, ".agents/skills"))).toContain("tribunal");
  const workflow = parse(read(me.cwd, ".github/workflows/tribunal.yml"));
  expect(workflow.jobs.review.steps.map(({ uses }) => uses)).toContain("acme/tribunal@abc123");

  const first = await me.run([...json.next.split(" ").slice(1), "--json"]);
  expect(first.json.failures.map(({ seat }) => seat)).toEqual(["manual:chatgpt", "manual:claude"]);
});

test("init writes nothing for a dry run, without seats, or over a workflow", async () => {
  const me = user({ cwd: changedCart() });
  writeFiles(me.cwd, { ".github/workflows/tribunal.yml": "mine" });
  const [dry, none, alone] = await Promise.all([
    me.run(["init", ...CHATS, "--dry-run"]),
    me.run(["init", "--workflow"]),
    me.run(["init", "--seat", "codex", "--seat", "manual:claude"]),
  ]);

  expect(dry.stdout).toContain("defaultSeats: [manual:chatgpt, manual:claude]");
  expect(none.stdout).toContain("tribunal init --seat manual:chatgpt --seat manual:claude");
  expect(alone).toMatchObject({ code: 2, stderr: expect.stringContaining("Not ready: codex") });
  expect(existsSync(join(me.env.HOME, CONFIG))).toBe(false);
  expect(read(me.cwd, ".github/workflows/tribunal.yml")).toBe("mine");
});
