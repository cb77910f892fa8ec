import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { user } from "../support/cli.js";
import { tiebreakers, ties } from "../support/debate.js";
import { cart } from "../support/panel.js";
import { scratch } from "../support/scratch.js";

/** With no seats given there are none to find, so a run that looked for any would be refused. */

test("the command names a leader from stdin, with no seat installed", async () => {
  const input = ties["scores.json"];
  const { code, stdout } = await user().run(["tiebreak", "-", "--margin", "1"], { input });
  expect(code).toBe(0);
  expect(stdout).toMatch(/^Decided: guard\nguard leads count by 2 points/);
});

test("the command debates two reviews, and writes the manifest", async () => {
  const me = user({ cwd: scratch({ ...cart, ...ties }), scripts: tiebreakers });
  const reviews = ["--review", "object.md", "--review", "approve.md"];
  const { json } = await me.run(["tiebreak", ...reviews, "--rounds", "1", "--json", ...me.seat()]);
  expect(json).toMatchObject({ protocol: "tiebreak", winner: "object.md", calls: 4 });
  expect(existsSync(join(me.folderOf(json.run), "tribunal-manifest.json"))).toBe(true);
});
