import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { evaluate } from "../../src/eval/evaluate.ts";
import { Evaluation } from "../../src/eval/evaluation.ts";
import { scratch } from "../support/scratch.js";
import { isolated } from "../support/seats.js";
import { casesFile, models, recordedCase } from "./support.js";

function replay(cases, options) {
  const [file, given] = casesFile(cases);
  return evaluate(file, { ...given, recorded: models, ...options });
}

test("each seat, the vote and the panel are scored, and nothing is stored", async () => {
  const [file, given] = casesFile([
    recordedCase("all right", ["1", "1", "1"]),
    recordedCase("all wrong", ["2", "2", "2"]),
    recordedCase("outvoted", ["2", "1", "2"], { context: '{"id":"k9","claim":"A look-alike."}' }),
    recordedCase("tied", ["2", "1", "3"]),
    recordedCase("best errs", ["1", "2", "1"]),
    recordedCase("one silent", [null, "1", "1"]),
    recordedCase("one abstains", ["1", "1", "undecided"]),
  ]);
  const result = await evaluate(file, { ...given, recorded: models });

  expect(Evaluation.parse(result)).toEqual(result);
  expect(result.tribunal).toEqual({ right: 2, wrong: 1, undecided: 4 });
  expect(result).toMatchObject({
    ...{ state: "finished", replayed: true, ceiling: false, withChecks: null },
    seats: [
      { name: "ash", right: 3, wrong: 4, abstained: 1, calls: 7 },
      { name: "elm", right: 5, wrong: 2, abstained: 0 },
      { name: "oak", right: 3, wrong: 4, abstained: 1 },
    ],
    vote: { right: 4, wrong: 3, calls: 21 },
    // Each case has three positions and a clerk, and each of the three splits is cross-examined.
    panel: { calls: 7 * 4 + 3 * 3, rates: { rightWhenDecided: { count: 2, of: 3 } } },
    splits: {
      bestSeat: "elm",
      errorsFlagged: { count: 1, of: 2 },
      falseAlarms: { count: 4, of: 5 },
    },
  });
  expect(existsSync(given.env.TRIBUNAL_HOME)).toBe(false);
});

test("a case's own check settles a split by what it prints, and only for a held position", async () => {
  const running = (script) => ({ check: { language: "sh", script } });
  const result = await replay(
    [
      recordedCase("lone seat", ["2", "1", "2"], running("echo 1")),
      recordedCase("bad check", ["2", "1", "2"], running("echo 2")),
      recordedCase("nobody", ["2", "3", "2"], running("echo 1")),
      recordedCase("crash", ["2", "1", "2"], running("echo 1; exit 1")),
      recordedCase("no split", ["2", "2", "2"], running("echo 1")),
    ],
    { runChecks: true, sandbox: false },
  );

  expect(result).toMatchObject({ ceiling: true, panel: { right: 0, wrong: 1, undecided: 4 } });
  expect(result.tribunal).toEqual({ right: 1, wrong: 2, undecided: 2 });
  expect(result.results.map(({ checked }) => checked?.printed)).toEqual([
    ...["1", "2", "1", null, undefined],
  ]);
});

test.runIf(process.platform === "linux")("--run-checks with no sandbox is refused", async () => {
  const env = isolated();
  rmSync(join(env.PATH, "bwrap"), { force: true });
  const replaying = replay([recordedCase("a", ["1", "2", "1"])], { env, runChecks: true });
  await expect(replaying).rejects.toThrow("needs a sandbox");
});

const good = recordedCase("a", ["1", "1", "1"]);
const withOak = (oak) => ({ ...good, id: "b", recorded: { ...good.recorded, oak } });

test.each([
  ["lacks a model", withOak(undefined), 'no recorded answer of "oak"'],
  ["changes a family", withOak({ family: "pine", position: "1" }), "the family pine"],
  ["is off its options", recordedCase("b", ["1", "1", "3"], { options: ["1", "2"] }), '"3"'],
])("a later case that %s is refused before the first is heard", async (_, bad, words) => {
  const progress = [];
  const error = await replay([good, bad], { onProgress: (p) => progress.push(p) }).catch((e) => e);
  expect(error.message).toMatch(new RegExp(`line 2 .*${words}`));
  expect(progress).toEqual([]);
});

test.each([
  [{ recorded: [] }, "takes --seat or --recorded"],
  [{ seats: ["codex"] }, "not both"],
  [{ recorded: ["ash"] }, "at least 2 seats"],
  [{ recorded: [], seats: ["manual:chatgpt", "manual:claude"] }, "would pause every case"],
])("%j is refused", async (options, words) => {
  await expect(replay([good], options)).rejects.toThrow(words);
});

const crux = process.env.TRIBUNAL_CRUX_CASES;

test("the replay of three vendors on CRUXEval gives the figures in the docs", {
  timeout: 600_000,
}, async ({ skip }) => {
  skip(!crux, "The cases are not part of the project: name their file in TRIBUNAL_CRUX_CASES.");
  const recorded = ["gpt-4o", "claude-3.5-sonnet", "gemini-1.5-pro"];
  const result = await evaluate(crux, { cwd: scratch(), env: isolated(), recorded });

  expect(result.tribunal).toEqual({ right: 295, wrong: 4, undecided: 101 });
  expect(result.seats.map(({ wrong }) => wrong)).toEqual([50, 56, 77]);
  expect(result.vote).toMatchObject({ right: 358, wrong: 42 });
  expect(result.splits).toMatchObject({ bestSeat: "gpt-4o", errorsFlagged: { count: 46 } });
});
