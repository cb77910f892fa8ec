import { join } from "node:path";
import { expect, test } from "vitest";
import { user } from "../support/cli.js";
import { hold } from "../support/hearing.js";
import { agreeing, cart } from "../support/panel.js";
import { repository } from "../support/scratch.js";

test("from a subfolder, show takes this project's run and not a later one of another", async () => {
  const project = repository(cart);
  const me = user({ cwd: join(project, "src") });
  const { result } = await hold(agreeing, { env: me.env, cwd: project });
  await hold(agreeing, { env: me.env });
  expect((await me.run(["show", "--json"])).json.run).toBe(result.run);
});
