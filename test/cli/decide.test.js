import { join } from "node:path";
import { expect, test } from "vitest";
import { listRuns } from "../../dist/index.js";
import { user } from "../support/cli.js";
import { hold } from "../support/hearing.js";
import { agreeing, cart } from "../support/panel.js";
import { git, repository } from "../support/scratch.js";

test("the command records, shows and finds a decision", async () => {
  const me = user({ cwd: repository(cart) });
  git(me.cwd, "checkout", "-b", "free-delivery");
  const { run } = (await hold(agreeing, { env: me.env, cwd: me.cwd })).result;
  await hold(agreeing, { env: me.env, question: "Should we raise the tax?" });
  await me.run(["decide", run, "no", "--because", "Margins are thin.", "--by-agent"]);
  await me.run(["retro", run, "--held", "no", "--claim", "a1=false"]);

  expect((await me.run(["show", run])).stdout).toMatch(
    /through an agent.*not hold\. A1 was false/s,
  );
  const { stdout } = await me.run(["runs", "--here"]);
  expect(stdout).toMatch(new RegExp(`^${run} .* on free-delivery\n  Should small.*\n$`));
  const found = async (options) => (await listRuns({ env: me.env, ...options })).length;
  expect(await found({ here: true, cwd: join(me.cwd, "src") })).toBe(1);
  expect([await found({ search: "FEE" }), await found({ search: "margins fee" })]).toEqual([2, 1]);
});
