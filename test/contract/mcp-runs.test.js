import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { user } from "../support/cli.js";
import { connect } from "../support/mcp.js";
import { agreeing, cart, invented, real } from "../support/panel.js";
import { scratch } from "../support/scratch.js";

const question = "Should we keep the fee?";
const panel = { protocol: "panel", question, seats: ["ash", "elm"] };
const patiently = { timeout: 30_000 };

test("the agent answers for a host seat, and never for a manual one", async () => {
  const me = user({ cwd: scratch(cart) });
  const { call, settle, read } = await connect(me);
  const seats = ["manual:openai", "host:anthropic"];
  const turn = await settle("convene", { ...panel, seats, quick: true });
  const { run } = turn;
  expect(turn.prompt).toContain(question);
  expect(await read(`tribunal://runs/${run}/prompt`)).toBe(turn.prompt);

  const prose = await call("answer", { run, answer: "I would keep it." });
  expect(prose.error.message).toContain("The reply has no JSON.");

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
  const stuck = `#!/bin/sh\necho $$ >> ${pidFile} && exec sleep 600\n`;
  writeFileSync(join(me.env.PATH, "codex"), stuck, { mode: 0o755 });
  const { call } = await connect(me, { flags: ["--max-wait", "0.2"] });

  const { run, state } = await call("convene", { protocol: "panel", question });
  expect(state).toBe("opening");
  expect(await call("wait")).toMatchObject({ run, state: "opening" });
  await vi.waitFor(() => expect(readFileSync(pidFile, "utf8")).toMatch(/\d\n/), patiently);

  expect(await call("cancel", { run })).toMatchObject({ state: "interrupted" });
  expect(await call("wait", { run })).toMatchObject({ state: "interrupted" });
  // Had the first start been left to time out, there would be a second.
  expect(readFileSync(pidFile, "utf8")).toMatch(/^\d+\n$/);
  expect(() => process.kill(Number(readFileSync(pidFile, "utf8")), 0)).toThrow("ESRCH");
  expect((await me.run(["runs", "--json"])).json).toEqual([]);
});

test("verify checks a text's citations, and lists the failures first", async () => {
  const { call } = await connect(user({ cwd: scratch(cart) }));
  const text = JSON.stringify([...Array(30).fill(real), invented]);
  const reply = await call("verify", { text });
  expect(reply).toMatchObject({ passed: 30, failed: 1, unverified: 0, more: 6 });
  expect(reply.citations[0]).toMatchObject({ path: "src/cart.js", status: "misquoted" });
});

test("checks that a call allows run in the sandbox, even in a run begun without one", async () => {
  const me = user({ cwd: scratch(cart) });
  const seats = ["--seat", "manual:ash", "--seat", "manual:elm"];
  const { run } = (await me.run(["panel", "Keep it?", ...seats, "--no-sandbox", "--json"])).json;
  await (await connect(me)).settle("resume", { run, runChecks: true });

  const journal = readFileSync(join(me.folderOf(run), "journal.jsonl"), "utf8")
    .trim()
    .split("\n");
  const amended = journal.map(JSON.parse).find(({ type }) => type === "amended");
  expect(amended.settings).toMatchObject({ runChecks: true, sandbox: true });
});
