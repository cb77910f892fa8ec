import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { user } from "../support/cli.js";
import { connect } from "../support/mcp.js";
import { cart, differing } from "../support/panel.js";
import { scratch } from "../support/scratch.js";

const question = "Should we keep the fee?";
const panel = { protocol: "panel", question, seats: ["ash", "elm"] };
const patiently = { timeout: 30_000 };

test("a run outlives its client, and a new client gets the verdict and the report", async () => {
  const me = user({ cwd: scratch(cart), scripts: differing });
  // Elm starts only once the gate exists, so the run cannot end before the client has left.
  const gate = join(me.env.HOME, "gate");
  const { seats } = JSON.parse(readFileSync(me.config, "utf8"));
  const held = 'until [ -e "$0" ]; do sleep 0.05; done; exec "$@"';
  seats.elm.command.unshift("sh", "-c", held, gate);
  writeFileSync(me.config, JSON.stringify({ seats }));

  const first = await connect(me);
  const { run, state, notice } = await first.call("convene", panel);
  expect(state).toBe("running");
  expect(notice.seats.map(({ name }) => name)).toEqual(["ash", "elm"]);
  await vi.waitFor(async () => {
    const reply = await first.call("wait", { run, seconds: 0.2 });
    expect(reply).toMatchObject({ state: "running", working: ["elm: smoke-test"] });
  }, patiently);
  await first.client.close();

  const second = await connect(me, { options: { versionNegotiation: { mode: "auto" } } });
  const progress = [];
  const waiting = second.call("wait", {}, { onprogress: ({ message }) => progress.push(message) });
  await vi.waitFor(() => expect(progress).toEqual(["ash: smoke-test answered"]), patiently);
  writeFileSync(gate, "");
  const verdict = await waiting;

  expect(verdict).toMatchObject({ run, state: "finished", outcome: "human-call" });
  expect(verdict.sections.find(({ title }) => title === "Surviving dissent").points).toEqual([
    expect.stringMatching(/The fee is fair\..*\[src\/cart.js:4, quote checked]/),
    expect.stringMatching(/The fee is unfair\..*\[src\/cart.js:4, quote checked]/),
  ]);
  expect(await second.read(verdict.report)).toBe(
    readFileSync(join(me.folderOf(run), "verdict.md"), "utf8"),
  );
  expect(JSON.parse(await second.read(`tribunal://runs/${run}/verdict`)).claims).toHaveLength(2);
  expect((await second.client.listResources()).resources).toMatchObject([{ uri: verdict.report }]);

  writeFileSync(join(me.cwd, "src/cart.js"), "export const total = () => 0;\n");
  const recheck = await second.call("verify", { run });
  expect(recheck.changed).toEqual(["A1: The fee is fair.", "B1: The fee is unfair."]);
});
