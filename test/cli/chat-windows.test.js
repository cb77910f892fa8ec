import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { main, user } from "../support/cli.js";
import { changedCart, findings } from "../support/review.js";
import { hasPython, python } from "../support/sandbox.js";
import { scratch } from "../support/scratch.js";

const terminal = join(import.meta.dirname, "../fixtures/at-terminal.py");

test.skipIf(!hasPython)("on a terminal, one loop takes each pasted reply", async () => {
  const { cwd, env } = user({ cwd: changedCart() });
  const good = JSON.stringify({ ...findings(), summary: "A long line. ".repeat(400) }, null, 2);
  const replies = scratch({ bad: "Looks fine!", good: `Here it is.\n\n${good}\n` });
  const pastes = ["bad", "good", "good"].map((name) => join(replies, name)).join();
  const review = ["review", "--yes", "--seat", "manual:chatgpt", "--seat", "manual:claude"];
  const args = [terminal, pastes, process.execPath, main, ...review];

  const { stdout } = await promisify(execFile)(python, args, { cwd, env });
  expect(stdout.match(/Open a new chat for [\w:]+|Stay in the same chat/g)).toEqual([
    "Open a new chat for manual:chatgpt",
    "Stay in the same chat",
    "Open a new chat for manual:claude",
  ]);
  expect(stdout).toContain("Nothing blocks this change.");
});
