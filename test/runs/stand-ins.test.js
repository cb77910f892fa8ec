import { expect, test } from "vitest";
import { user } from "../support/cli.js";

test("a missing default seat gives the whole command, with the user's own seats", async () => {
  const me = user({ scripts: { ash: {} } });
  const { code, stderr } = await me.run(["duel", "Isn't it so?", "--config", me.config]);

  expect(code).toBe(2);
  expect(stderr).toContain(
    `tribunal duel --defender ash --critic manual:chatgpt 'Isn'\\''t it so?' --config ${me.config}\n`,
  );
  expect(me.calls("ash")).toEqual([]);
});
