import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { readCases } from "../../src/eval/cases.ts";

const file = fileURLToPath(new URL("../../examples/cases/gatehouse.jsonl", import.meta.url));
const cases = await readCases(file);

test.each(cases)("the script of $id prints its truth", async ({ check, project, truth }) => {
  const args = ["--input-type=module", "--eval", check.script];
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: project, env: {} });
  expect(stdout).toBe(`${truth}\n`);
});

test("no tempting answer is the truth", () => {
  const lines = readFileSync(file, "utf8").trim().split("\n").map(JSON.parse);
  expect(lines.filter(({ tempting, truth }) => tempting && tempting !== truth)).toHaveLength(20);
});
