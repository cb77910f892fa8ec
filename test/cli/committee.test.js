import { expect, test } from "vitest";
import { user } from "../support/cli.js";
import { committeeArgs, DROP, KEEP, members, ranking } from "../support/committee.js";
import { cart } from "../support/panel.js";
import { scratch } from "../support/scratch.js";

test("off a terminal the command needs --yes, and --choose settles its fork", async () => {
  const split = members(ranking(KEEP, { scores: { [KEEP]: [4, 3] } }), ranking(DROP));
  const you = user({ cwd: scratch(cart), scripts: split });
  const refused = await you.run([...committeeArgs.filter((arg) => arg !== "--yes"), ...you.seat()]);
  expect([refused.code, you.calls("ash")]).toEqual([2, []]);
  expect(refused.stderr).toContain("--yes");

  const open = await you.run([...committeeArgs, ...you.seat(), "--margin", "6%", "--json"]);
  expect(open.json).toMatchObject({
    outcome: "human-call",
    margin: 60,
    totals: { A: 660, B: 600 },
  });
  const final = await you.run(["resume", open.json.run, "--choose", "A"]);
  expect(final.stdout).toMatch(/^Decided \(human-adjudicated\): Keep the fee\./);
});
