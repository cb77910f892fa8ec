import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { debate } from "../../dist/index.js";
import { demo } from "../../dist/setup/demo/demo.js";
import { user } from "../support/cli.js";
import { debates } from "../support/debate.js";
import { cart } from "../support/panel.js";
import { scratch } from "../support/scratch.js";
import { isolated } from "../support/seats.js";

test("the command takes a mode flag, --question, --conversation-context and --judge", async () => {
  const { ash, elm } = debates["red-team"];
  const me = user({ cwd: scratch(cart), scripts: { ash, elm, oak: { judge: ash.judge } } });
  const { code, json } = await me.run([
    ...["debate", "--red-team", "--question", "Is it safe?", "--judge", "oak", "--json"],
    ...["--conversation-context", "We spoke of fees.", "--context", "We ship today."],
    ...me.seat("ash", "elm"),
  ]);
  expect(code).toBe(0);
  expect(json).toMatchObject({ mode: "red-team", outcome: "reported", calls: 5, warnings: [] });
  expect(json.brief).toMatchObject({
    question: "Is it safe?",
    context: "We ship today.\n\nWe spoke of fees.",
  });
  expect(existsSync(join(me.folderOf(json.run), "tribunal-manifest.json"))).toBe(true);
});

test("two modes at once get exit 2 before any call", async () => {
  const flags = ["--socratic", "--mode", "steelman"];
  const me = user({ scripts: debates.adversarial });
  const { code, stderr } = await me.run(["debate", "Keep it?", ...flags, ...me.seat()]);
  expect([code, me.calls("ash")]).toEqual([2, []]);
  expect(stderr).toContain('--mode cannot be "steelman", "socratic"');
});

/** The plan of a debate, with `config` as the user's and these CLIs on the path. */
function plan(options, { config = {}, installed = [] } = {}) {
  const env = isolated();
  for (const name of installed) writeFileSync(join(env.PATH, name), "#!/bin/sh\n", { mode: 0o755 });
  const cwd = scratch({ "config.json": JSON.stringify(config) });
  const given = { question: "Keep it?", cwd, env, config: join(cwd, "config.json"), dryRun: true };
  return debate({ ...given, ...options });
}

const manual = (count) => Array.from({ length: count }, (_, at) => `manual:m${at}`);

test.each([
  [{ mode: "oxford" }, /mode cannot be "oxford"/],
  [{ mode: "socratic", rounds: 3 }, /two rounds: one to ask questions/],
  [{ rounds: 0 }, /rounds cannot be 0/],
  [{ rounds: 1.5 }, /rounds cannot be 1.5/],
  [{ rounds: 11 }, /--rounds cannot be 11/],
  [{ mode: "red-team", rounds: 1 }, /nobody defends/],
  [{ mode: "synthesis", rounds: 3 }, /has two rounds/],
  [{ mode: "postmortem", rounds: 3 }, /has two rounds/],
  [{ mode: "synthesis", seats: manual(3) }, /exactly 2 seats/],
  [{ seats: manual(4) }, /2 to 3 seats/],
  [{ seats: manual(1) }, /2 to 3 seats/],
])("%j is refused", async (options, message) => {
  await expect(plan({ seats: manual(2), ...options })).rejects.toThrow(message);
});

test("the config's rounds apply only to the modes that take another number", async () => {
  const calls = async (mode) =>
    (await plan({ mode, seats: manual(2) }, { config: { rounds: 4 } })).mostCalls;
  expect([await calls("adversarial"), await calls("Red Team")]).toEqual([10, 6]);
});

test("of three seats that were chosen for the user, one is kept out to judge", async () => {
  const { seats, mostCalls } = await plan({}, { installed: ["codex", "claude", "gemini"] });
  expect([seats.length, mostCalls]).toEqual([3, 6]);
});

test("a default seat that a synthesis has no place for is its judge", async () => {
  const config = { defaultSeats: manual(3) };
  const { seats, mostCalls } = await plan({ mode: "synthesis" }, { config });
  expect([seats.length, mostCalls]).toEqual([3, 6]);
});

test.each([
  ["adversarial", "dont", 1],
  ["steelman", "ship", 0],
  ["socratic", "reported", 0],
  ["red-team", "reported", 1],
  ["synthesis", "decided", 0],
  ["postmortem", "reported", 0],
])("the %s demo runs to %s, on real quotes but for %i", async (mode, outcome, invented) => {
  for (const [name, value] of Object.entries(isolated())) vi.stubEnv(name, value);
  const verdict = await demo(mode, {}).finally(vi.unstubAllEnvs);
  expect(verdict).toMatchObject({ mode, outcome, deviations: [] });
  const statuses = verdict.claims.flatMap(({ citations }) => citations.map((c) => c.status));
  expect(statuses.filter((status) => status !== "exact")).toHaveLength(invented);
});
