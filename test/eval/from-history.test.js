import { expect, test } from "vitest";
import { clueOf } from "../../src/eval/reviews/clues.ts";
import { user } from "../support/cli.js";
import { repository } from "../support/scratch.js";
import { commit } from "./support.js";

const cause = { id: "abc1234def", subject: "Cache the fee (#12)" };

test.each([
  ["Mend the fee\n\nFixes: abc1234 (Cache the fee)", "names"],
  ["Mend a bug introduced in #12", "names"],
  ["Undo it\n\nThis reverts commit abc1234def.", "reverts"],
  ['Revert "Cache the fee (#12)"\n\nThis reverts commit 0000000.', "reverts"],
  ["Mend a regression in 2.1", "regression"],
  ["Fix the fee\n\nFixes: #12", "fix"],
  ["Fix a typo", undefined],
  ["ci: fix the cache", undefined],
  ["Add a regression test", undefined],
])("%j is a clue of the kind %s", (message, kind) => {
  expect(clueOf({ subject: message.split("\n")[0], message }, [cause])?.kind).toBe(kind);
});

test("--from-history prints cases that eval takes, those with a named cause first", async () => {
  const cwd = repository({ "fee.js": "fee(5);\n", "tax.js": "tax(20);\n" });
  const clean = commit(cwd, "Add a tip", { "tip.js": "tip(1);\n" });
  const named = commit(cwd, "Tidy the fee", { "fee.js": "fee(50);\n" });
  const blamed = commit(cwd, "Tidy the tax", { "tax.js": "tax(2);\n", "README.md": "Tx\n" });
  const first = commit(cwd, `Mend what broke in ${named.slice(0, 8)}`, { "tip.js": "tip(1);\n\n" });
  const second = commit(cwd, "Fix the tax", { "tax.js": "tax(20);\n" });
  commit(cwd, "Fix the heading", { "README.md": "Tax\n" });
  const { run, seat } = user({ cwd, scripts: { ash: {}, elm: {} } });

  const { stdout } = await run(["eval", "--from-history"]);
  expect(stdout.trim().split("\n").map(JSON.parse)).toEqual([
    expect.objectContaining({ base: clean, head: named, fix: first, project: cwd }),
    expect.objectContaining({ head: blamed, fix: second, found: expect.stringMatching(/^blame/) }),
    expect.objectContaining({ head: clean, found: expect.stringMatching(/^seems clean/) }),
  ]);

  const plan = await run(["eval", "-", ...seat(), "--dry-run"], { input: stdout });
  expect(plan.stdout).toMatch(/3\s+cases\s+of\s+3.*Tidy the fee/s);
});
