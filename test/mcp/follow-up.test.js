import { expect, test } from "vitest";
import { readRun, review } from "../../dist/index.js";
import { user } from "../support/cli.js";
import { hold } from "../support/hearing.js";
import { connect } from "../support/mcp.js";
import { agreeing, cart, settling } from "../support/panel.js";
import { changedCart, finding, findings, reviewing } from "../support/review.js";
import { needsSandbox } from "../support/sandbox.js";
import { scratch, writeFiles } from "../support/scratch.js";

test("an agent amends, decides and looks back, and the record says that it did", async () => {
  const me = user({ cwd: scratch(cart), scripts: settling });
  const { call, settle, read } = await connect(me);
  const seats = ["ash", "elm"];
  const first = await settle("convene", { protocol: "panel", question: "Keep the fee?", seats });
  const { run, ...amended } = await settle("follow_up", {
    action: "amend",
    run: first.run,
    text: "Finance has approved the fee.",
  });
  expect(amended.basis).toMatch(/^Amendment 1 changed the outcome from human-call to ship/);

  const { adr } = await call("follow_up", { action: "decide", run, text: "yes", because: "Pay." });
  await call("follow_up", { action: "retro", run, held: true, claims: { A1: true } });
  expect(await read(adr)).toContain("An agent recorded this");
  expect(await readRun(run, me)).toMatchObject({
    amended: { amendments: [{ byAgent: true }] },
    addenda: [{ byAgent: true }, { byAgent: true, held: true }],
  });
  expect((await call("runs", { search: "finance" })).runs).toMatchObject([{ parent: first.run }]);
  expect((await call("runs", { retro: true })).models[0]).toMatchObject({ runs: 2, settled: 1 });
});

test("an agent reaches no run and no file outside the server's folder", async () => {
  const me = user({ cwd: scratch(cart) });
  const [away, here] = [
    await hold(agreeing, { env: me.env }),
    await hold(agreeing, { env: me.env, cwd: me.cwd }),
  ];
  const { call, read } = await connect(me);
  const { run } = away.result;
  for (const tool of ["wait", "resume", "cancel", "verify", "answer"]) {
    const { error } = await call(tool, { run, ...(tool === "answer" && { answer: "{}" }) });
    expect(error.message).toContain("is outside");
  }
  await expect(read(`tribunal://runs/${run}/report`)).rejects.toThrow("is outside");
  const problemWith = async ({ result }, input) =>
    (await call("follow_up", { run: result.run, text: "Yes.", ...input })).error.message;

  expect(await problemWith(away, { action: "amend" })).toContain("is outside");
  expect(await problemWith(away, { action: "decide", because: "So." })).toContain("is outside");
  expect(await problemWith(here, { action: "amend", files: [me.config] })).toContain("is outside");
  expect(await problemWith(here, { action: "decide", held: true })).toContain("not take held");
  expect((await call("runs")).runs).toMatchObject([{ run: here.result.run }]);
});

test("an agent dismisses a finding, and the record says that it did", async () => {
  const me = user({ cwd: changedCart() });
  const { run } = (await hold(reviewing, { protocol: review, env: me.env, cwd: me.cwd })).result;
  const { call } = await connect(me);
  await call("follow_up", { action: "dismiss", run, claim: "a1", because: "It is meant." });
  expect((await readRun(run, me)).addenda).toMatchObject([{ claim: "A1", byAgent: true }]);
});

test("an agent learns whether a finding is fixed", async (context) => {
  needsSandbox(context);
  const me = user({ cwd: changedCart() });
  const script =
    'import("./src/cart.js").then((m) => console.log(m.total([{ price: 60, count: 1 }])))';
  const check = { language: "node", script, expect: "65", otherwise: "60" };
  const seats = {
    ash: { review: findings(finding("Carts of 60 pay.", 3, { check })) },
    elm: { review: findings() },
  };
  const { result } = await hold(seats, {
    protocol: review,
    env: me.env,
    cwd: me.cwd,
    runChecks: true,
  });
  writeFiles(me.cwd, { "src/cart.js": cart["src/cart.js"].replace("100", "50") });
  const reply = await (await connect(me)).call("verify", { run: result.run, runChecks: true });
  expect(reply).toMatchObject({ blocking: 0, findings: [{ id: "A1", now: "fixed" }] });
});
