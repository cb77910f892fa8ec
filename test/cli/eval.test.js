import { expect, test } from "vitest";
import { jsonl, recordedCase } from "../eval/support.js";
import { user } from "../support/cli.js";
import { claim, clerk, position } from "../support/panel.js";
import { scratch } from "../support/scratch.js";

const check = { language: "sh", script: "echo 1" };
const cases = jsonl([recordedCase("a", ["1", "1"]), recordedCase("b", ["2", "1"], { check })]);

test("a replay prints intervals, and calls the figure with checks a ceiling", async () => {
  const flags = ["--recorded", "ash, elm", "--run-checks", "--no-sandbox"];
  const { code, stdout, stderr } = await user().run(["eval", "-", ...flags], { input: cases });

  expect(code).toBe(0);
  expect(stdout).toContain("Tribunal's ceiling on 2 replayed cases: 2 right, 0 wrong");
  expect(stdout).toMatch(/^Tribunal +1 50\.0% \(9\.4–90\.5\) +0 0\.0% \(0\.0–65\.8\) +1$/m);
  expect(stderr).toContain("2 of 2 cases");
});

test("live seats pause with exit 3, and the same command goes on to one JSON value", async () => {
  const script = { position: position("1", claim("It is 1.", { citations: [] })), clerk: clerk() };
  const cwd = scratch({ "cases.jsonl": cases });
  const { run, config, calls } = user({ cwd, scripts: { ash: script, elm: script } });
  const args = ["eval", "cases.jsonl", "--config", config, "--seat", "ash", "--seat", "elm"];

  const paused = await run([...args, "--max-calls", "3"]);
  expect(paused.code).toBe(3);
  expect(paused.stdout).toMatch(/Paused: 1 of 2 cases.*Raise\s+--max-calls/s);

  const { code, json } = await run([...args, "--json"]);
  expect(code).toBe(0);
  expect(json.tribunal).toEqual({ right: 2, wrong: 0, undecided: 0 });
  expect(calls("elm").map(({ step }) => step)).toEqual(["smoke-test", "position", "position"]);
});

test("a bad last line exits 2 before any seat is asked", async () => {
  const { run, seat, calls } = user({ scripts: { ash: {}, elm: {} } });
  const { code, stderr } = await run(["eval", "-", ...seat()], { input: `${cases}{"id":` });

  expect(code).toBe(2);
  expect(stderr).toContain("line 3");
  expect(calls("ash")).toEqual([]);
});
