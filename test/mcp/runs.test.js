import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { user } from "../support/cli.js";
import { connect } from "../support/mcp.js";
import { agreeing, cart, differing, invented, real } from "../support/panel.js";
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
    expect.stringContaining("The fee is fair. [src/cart.js:4, quote checked]"),
    expect.stringContaining("The fee is unfair. [src/cart.js:4, quote checked]"),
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

test("the agent answers for a host seat, and never for a manual one", async () => {
  const me = user({ cwd: scratch(cart) });
  const { call, settle, read } = await connect(me);
  const seats = ["manual:openai", "host:anthropic"];
  const turn = await settle("convene", { ...panel, seats, quick: true });
  const { run } = turn;
  expect(turn.prompt).toContain(question);
  expect(await read(`tribunal://runs/${run}/prompt`)).toBe(turn.prompt);

  const prose = await call("answer", { run, answer: "I would keep it." });
  expect(prose.error.message).toContain("That is no position answer.");

  const answer = JSON.stringify(agreeing.ash.position);
  const waiting = await settle("answer", { run, answer });
  expect(waiting.prompt).toBeUndefined();
  expect(waiting.steps.at(-1)).toContain(`tribunal answer ${run} FILE --seat manual:openai`);
  expect((await call("answer", { run, answer })).error.message).toContain(
    "you answer for no other",
  );

  await me.run(["answer", run, "-"], { input: JSON.stringify(agreeing.elm.position) });
  expect(await call("wait", { run })).toMatchObject({ state: "finished", outcome: "dont" });
});

test("cancel ends the seats, and resume repeats no finished call", async () => {
  const elm = { position: [{ $: { hang: true } }, agreeing.elm.position] };
  const me = user({ cwd: scratch(cart), scripts: { ...agreeing, elm } });
  const { call, settle, read } = await connect(me);
  const { run } = await call("convene", { ...panel, quick: true });
  await vi.waitFor(async () => {
    expect(me.calls("elm").at(-1).step).toBe("position");
    expect((await call("wait", { run, seconds: 0.1 })).working).toEqual(["elm: position"]);
  }, patiently);

  expect(await call("cancel", { run })).toMatchObject({ state: "interrupted" });
  expect(() => process.kill(me.calls("elm").at(-1).pids[0], 0)).toThrow("ESRCH");
  await expect(read(`tribunal://runs/${run}/report`)).rejects.toThrow("has no report");

  expect(await settle("resume", { run })).toMatchObject({ outcome: "dont" });
  expect(me.calls("ash").filter(({ step }) => step === "position")).toHaveLength(1);
});

test("a search for seats that outlasts the call goes by a ticket, and can be cancelled", async () => {
  const me = user({ cwd: scratch(cart) });
  const pidFile = join(me.env.HOME, "pid");
  const stuck = `#!/bin/sh\necho $$ > ${pidFile} && exec sleep 600\n`;
  writeFileSync(join(me.env.PATH, "codex"), stuck, { mode: 0o755 });
  const { call } = await connect(me, { flags: ["--max-wait", "0.2"] });

  const { run, state } = await call("convene", { protocol: "panel", question });
  expect(state).toBe("opening");
  expect(await call("wait")).toMatchObject({ run, state: "opening" });
  await vi.waitFor(() => expect(readFileSync(pidFile, "utf8")).toMatch(/\d\n/), patiently);

  expect(await call("cancel", { run })).toMatchObject({ state: "interrupted" });
  expect(await call("wait", { run })).toMatchObject({ state: "interrupted" });
  expect(() => process.kill(Number(readFileSync(pidFile, "utf8")), 0)).toThrow("ESRCH");
  expect(existsSync(join(me.env.TRIBUNAL_HOME, "runs"))).toBe(false);
});

test("verify checks a text's citations, and lists the failures first", async () => {
  const { call } = await connect(user({ cwd: scratch(cart) }));
  const text = JSON.stringify([...Array(30).fill(real), invented]);
  const reply = await call("verify", { text });
  expect(reply).toMatchObject({ passed: 30, failed: 1, unverified: 0, more: 6 });
  expect(reply.citations[0]).toMatchObject({ path: "src/cart.js", status: "misquoted" });
});
