import { execFile } from "node:child_process";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { beforeEach, describe, expect, test } from "vitest";
import { main, user } from "../support/cli.js";
import { hasPython, needsSandbox, python } from "../support/sandbox.js";

const terminal = join(import.meta.dirname, "../fixtures/at-terminal.py");
const PANEL = ["panel", "Why?", "--seat", "manual:chatgpt", "--seat", "manual:claude"];

/** Opens a panel, and tells how many questions were asked and whether its scripts may run. */
function atTerminal({ cwd, env }) {
  const runs = join(env.TRIBUNAL_HOME, "runs");
  return async (answers, ...flags) => {
    rmSync(runs, { recursive: true, force: true });
    const args = [terminal, answers, process.execPath, main, ...PANEL, ...flags];

    const { stdout } = await promisify(execFile)(python, args, { cwd, env });
    const { settings } = JSON.parse(readFileSync(join(runs, readdirSync(runs)[0], "case.json")));
    return [stdout.split("[y/N]").length - 1, settings.runChecks];
  };
}

describe.skipIf(!hasPython)("on a terminal", () => {
  beforeEach(needsSandbox);

  test("a yes to scripts is remembered, but never for a run without the sandbox", async () => {
    const open = atTerminal(user());
    expect(await open("y,y")).toEqual([2, true]);
    expect(await open("")).toEqual([0, true]);
    expect(await open("", "--no-sandbox")).toEqual([0, false]);
    expect(await open("", "--no-run-checks")).toEqual([0, false]);
  });

  test("a no is remembered, where --yes and the end of input are no answer", async () => {
    const open = atTerminal(user());
    expect(await open("", "--yes")).toEqual([0, false]);
    expect(await open("y")).toEqual([2, false]);
    expect(await open("n")).toEqual([1, false]);
    expect(await open("")).toEqual([0, false]);
  });

  test.runIf(process.platform === "linux")(
    "without a sandbox, scripts are not offered",
    async () => {
      const given = user();
      rmSync(join(given.env.PATH, "bwrap"));
      expect(await atTerminal(given)("y,y")).toEqual([1, false]);
    },
  );
});
