import { expect, test } from "vitest";
import { runAgain } from "../../dist/findings/scripts-again.js";

const ran = (lastLine, more) => ({
  ...{ ending: lastLine === null ? "crashed" : "completed", exitCode: lastLine === null ? 1 : 0 },
  ...{ lastLine: lastLine ?? "", stdout: "", stderr: "", sandboxed: true, ...more },
});
const wager = (run, script = "s") => ({
  ...{ id: "W1", side: "for", bets: [], run },
  check: { language: "sh", script, expect: "bad", otherwise: "good" },
});
const proof = ran("bad", { base: ran("as before") });
const blind = { flaw: { kind: "not-about-project" } };

test.each([
  ["its other line", proof, ran("good"), false, "fixed"],
  ["what the base printed", proof, ran("as before"), false, "fixed"],
  ["its line", proof, ran("bad"), true, "open"],
  ["its line, on today's base too", proof, ran("bad", { base: ran("bad") }), true, "open"],
  ["what only today's base prints", proof, ran("other", { base: ran("other") }), true, "unknown"],
  ["a crash", proof, ran(null), true, "unknown"],
  ["a flaky run", proof, ran("good", { flaw: { kind: "flaky", runs: [] } }), true, "unknown"],
  ["a line that needs no project", proof, ran("good", blind), false, "unknown"],
  ["the same, after an edit of its lines", proof, ran("good", blind), true, "fixed"],
  ["a first run on the same lines", undefined, ran("good"), false, "unknown"],
  ["a first run on edited lines", undefined, ran("good"), true, "fixed"],
  ["a script that never showed it", ran("good"), ran("good"), true, "unknown"],
])("%s", async (_, then, today, isEdited, now) => {
  const result = await runAgain({ checks: [wager(then)] }, { run: async () => today, isEdited });
  expect(result.now).toBe(now);
});

test("of two proofs, both must be gone", async () => {
  const checks = [wager(proof, "good"), wager(proof, "bad")];
  const run = async ({ script }) => ran(script);
  expect((await runAgain({ checks }, { run, isEdited: true })).now).toBe("open");
});
