import { expect, test } from "vitest";
import { holdTrial } from "../../../src/evidence/checks/trial.ts";
import { troubleWith } from "../../../src/ledger/check.ts";

const ENDINGS = {
  crash: { ending: "crashed", exitCode: 1, lastLine: "" },
  memory: { ending: "overflowed", exitCode: null, lastLine: "", limit: "2 GB of memory" },
};

/** Each place gives its lines in turn, and must be asked for exactly those. */
async function trial(places) {
  const runs = Object.entries(places).map(([place, lines]) => [
    place,
    async () => {
      expect(lines, `runs on the ${place}`).not.toEqual([]);
      const lastLine = lines.shift();
      return ENDINGS[lastLine] ?? { ending: "completed", exitCode: 0, lastLine };
    },
  ]);
  const held = await holdTrial(Object.fromEntries(runs));
  expect(Object.values(places).flat()).toEqual([]);
  return held;
}

test.each([
  ["the base prints another line", { change: ["a", "a"], base: ["b", "b"], bare: [] }],
  ["the base crashes", { change: ["a", "a"], base: ["crash", "crash"], bare: [] }],
  ["the base prints ever new lines", { change: ["a", "a"], base: ["b", "c"], bare: [] }],
  ["the base passes a limit", { change: ["a", "a"], base: ["memory"], bare: [] }],
  ["the line needs the project", { change: ["a", "a"], base: ["a", "a"], bare: ["crash"] }],
  ["the script is not about the project", { change: ["a", "a"] }],
])("a line counts when %s", async (_, places) => {
  const held = await trial(places);
  expect([held.lastLine, troubleWith(held)]).toEqual(["a", undefined]);
});

test.each([
  [{ change: ["a", "b"], bare: ["c"] }, "It is flaky: it printed a, and then printed b"],
  [{ change: ["a", "crash"] }, "It is flaky: it printed a, and then crashed with exit status 1"],
  [{ change: ["a", "a"], base: ["b", "a"] }, "It is flaky: it printed b, and then printed a"],
  [{ change: ["a", "a"], base: ["a", "b"] }, "It is flaky: it printed a, and then printed b"],
  [{ change: ["a", "a"], bare: ["a"] }, "does not test the project"],
  [{ change: ["a", "a"], base: ["a", "a"], bare: ["a"] }, "does not test the project"],
  [{ change: ["memory"], base: ["a"], bare: [] }, "It passed the limit of 2 GB of memory"],
])("%j shows nothing: %s", async (places, why) => {
  expect(troubleWith(await trial(places))).toContain(why);
});
