import { spawnSync } from "node:child_process";
import { existsSync, openSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { main, user } from "../support/cli.js";
import { branch, findings } from "../support/review.js";
import { git } from "../support/scratch.js";

const content = { review: findings(), "second-look": findings() };
const scripts = { ash: content, elm: content };

test("--range and --path work from a subfolder, and the verdict names the commits", async () => {
  const cwd = branch({}, { "top.js": "1\n" });
  const [base, commit] = git(cwd, "rev-parse", "main", "work").split("\n");
  git(cwd, "switch", "main");
  const { run, seat } = user({ cwd: join(cwd, "src"), scripts });
  const { json } = await run([
    "review",
    ...seat(),
    "--json",
    "--range",
    "main..work",
    "--path",
    ".",
  ]);
  expect(json.change).toMatchObject({ branch: "work", base, commit, messages: ["Work"] });
  expect(json.change.files.map(({ omitted }) => omitted)).toEqual([undefined, "excluded"]);
  expect(json.outcome).toBe("ship");
});

test.runIf(existsSync("/dev/full"))("output that cannot be written is an error", () => {
  const { cwd, env } = user();
  const stdio = ["ignore", openSync("/dev/full", "w"), "pipe"];
  const { status, stderr } = spawnSync(process.execPath, [main, "runs", "--json"], {
    cwd,
    env,
    stdio,
  });
  expect([status, String(stderr)]).toEqual([2, expect.stringContaining("the disk is full")]);
});
