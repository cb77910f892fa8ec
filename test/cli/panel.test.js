import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { user } from "../support/cli.js";
import { agreeing, cart, claim, differing, position } from "../support/panel.js";
import { living } from "../support/processes.js";
import { scratch } from "../support/scratch.js";

const question = "Should small carts ship free?";
const inCart = (scripts, env) => user({ cwd: scratch(cart), scripts, env });
const soon = (read) => expect.poll(read, { timeout: 30_000 });
const stepsOf = (calls) => calls.map(({ step }) => step);

test("a panel gives its notice on stderr, its verdict on stdout, and can be shown again", async () => {
  const me = inCart(agreeing, { CLAUDECODE: "1", OPENAI_API_KEY: "dummy" });
  const flags = me.seat().filter((flag) => flag !== "--no-smoke-test");
  const { code, stdout, stderr } = await me.run(["panel", question, ...flags]);
  expect(stderr).toMatch(/Seat +Goes to +Billed[\s\S]*At\s+most\s+17\s+calls/);
  expect(stdout).toMatch(
    /^No: don't\.\n[\s\S]*A1 +agreed +src\/cart\.js:4\n[\s\S]*tribunal show \d/,
  );
  expect(code).toBe(0);
  expect((await me.run(["show"])).stdout).toContain("4 │ if (sum < 100) return sum + 5;");

  const [{ env }] = me.calls("elm");
  expect(Object.keys(env)).not.toEqual(
    expect.arrayContaining([expect.stringMatching(/CLAUDE|KEY/)]),
  );

  const gated = await me.run(["panel", question, ...flags, "--json", "--fail-on", "dont"]);
  expect([gated.code, gated.json.outcome, gated.json.calls]).toEqual([1, "dont", 3]);
  expect(stepsOf(me.calls("elm"))).toEqual(["smoke-test", "position", "position"]);
});

test("a brief of 400 KB on stdin arrives whole in every round", async () => {
  const me = inCart(differing);
  const context = "A line of context.\n".repeat(21_000).trim();
  const input = `\ufeff# QUESTION\r\n${question}\r\n\r\n# Context\r\n${context}`;
  expect((await me.run(["panel", "-", ...me.seat()], { input })).code).toBe(0);
  expect(me.calls("elm").map(({ prompt }) => prompt.includes(context))).toEqual([true, true]);
});

test("a seat that fails under a gate exits 3, with its own words and the way on", async () => {
  const failing = { $: { stderr: "Error: 401 invalid api key", exit: 1 } };
  const me = inCart({ ...agreeing, elm: { position: [failing, agreeing.elm.position] } });
  const { code, stdout } = await me.run(["panel", question, ...me.seat(), "--fail-on", "dont"]);
  expect(stdout).toMatch(
    /^Paused\.[\s\S]*elm \(auth\)[\s\S]*invalid api key[\s\S]*tribunal resume/,
  );
  expect(code).toBe(3);
  const resumed = await me.run(["resume", "--json"]);
  expect([resumed.json.outcome, resumed.code]).toEqual(["dont", 1]);
});

test("--file - puts stdin in the snapshot, where it can be cited", async () => {
  const citations = [{ path: "_tribunal/stdin.txt", lines: "1", quote: "Raise the fee to 9." }];
  const me = inCart({
    ...agreeing,
    elm: { position: position("no", claim("It is steep.", { citations })) },
  });
  const args = ["panel", question, ...me.seat(), "--quick", "--file", "-", "--json"];
  const { json } = await me.run(args, { input: "Raise the fee to 9.\n" });
  expect(json.claims[1].citations).toMatchObject([{ status: "exact" }]);
  expect(me.calls("ash")[0].prompt).toContain('Read these first: ["_tribunal/stdin.txt"]');
});

test("repeated context adds up, and a second brief is refused", async () => {
  const me = inCart(agreeing);
  const plan = (...flags) => me.run(["panel", question, ...me.seat(), "--dry-run", ...flags]);
  expect((await plan("--context", "First.", "--context", "Then.")).stdout).toContain(
    "First.\n\nThen.",
  );
  expect((await plan("--brief", "a.md", "--brief", "b.md")).stderr).toContain("only once");
});

test("a seat that sends heartbeats meets its deadline, and its whole tree ends", async () => {
  const me = inCart({ ...agreeing, elm: { position: { $: { hang: true, grandchild: true } } } });
  const { json } = await me.run(["panel", question, ...me.seat(), "--timeout", "3", "--json"]);
  expect(json.failures).toMatchObject([{ seat: "elm", kind: "timeout" }]);
  expect(living(me.calls("elm")[0].pids)).toEqual([]);
});

test("with no usable seat, it says how to get two", async () => {
  const { code, stderr } = await inCart({}).run(["panel", question]);
  expect(stderr).toMatch(/needs two seats[\s\S]*--seat manual[\s\S]*tribunal demo/);
  expect(code).toBe(2);
});

test("bad usage with --json is one JSON value and exit 2", async () => {
  const { code, json } = await inCart({}).run(["panel", question, "--fail-on", "no", "--json"]);
  expect([code, json.error.code]).toEqual([2, "usage"]);
});

test("a seat that starts Tribunal is refused", async () => {
  const me = inCart(agreeing);
  await me.run(["panel", question, ...me.seat(), "--quick"]);
  const nested = inCart(agreeing, me.calls("ash")[0].env);
  const { code, stderr } = await nested.run(["panel", question, ...nested.seat()]);
  expect([code, stderr]).toEqual([2, expect.stringContaining("refuses to nest")]);
});

describe("stopping", () => {
  /** Starts a panel in which ash answers, and elm hangs with a child of its own the first time. */
  async function stuck(...flags) {
    const hanging = { $: { hang: true, grandchild: true } };
    const me = inCart({ ...agreeing, elm: { position: [hanging, agreeing.elm.position] } });
    const started = me.start(["panel", question, ...me.seat(), ...flags]);
    await soon(() => me.calls("elm").length === 1 && me.journal()).toContain('"answered"');
    return { me, ...started, pids: me.calls("elm")[0].pids };
  }

  async function expectResumed(me) {
    expect((await me.run(["resume", "--json"])).json.outcome).toBe("dont");
    expect(stepsOf(me.calls("ash"))).toEqual(["position", "clerk"]);
  }

  test("Ctrl-C leaves nothing running and loses no finished call", async () => {
    const { me, child, done, pids } = await stuck();
    child.kill("SIGINT");
    expect([(await done).code, living(pids)]).toEqual([130, []]);
    await expectResumed(me);
  });

  test("after SIGKILL the run shows as interrupted, and resume ends the leftovers", async () => {
    const { me, child, done, pids } = await stuck();
    child.kill("SIGKILL");
    await done;
    expect((await me.run(["runs", "--json"])).json).toMatchObject([{ state: "interrupted" }]);
    await expectResumed(me);
    expect(living(pids)).toEqual([]);
  });

  test("a detached run can be waited for, cancelled and resumed", async () => {
    const { me, done, pids } = await stuck("--detach");
    const run = (await done).stdout.trim();
    expect((await me.run(["wait", run, "--timeout", "0.1"])).code).toBe(4);
    expect((await me.run(["cancel", run, "--json"])).json.state).toBe("interrupted");
    expect(living(pids)).toEqual([]);
    await me.run(["resume", run, "--detach"]);
    const { code, json } = await me.run(["wait", run, "--json"]);
    expect([code, json.outcome]).toEqual([0, "dont"]);
  });
});

test("a manual seat's answer may be saved on Windows", async () => {
  const me = inCart({ ash: agreeing.ash });
  const { code, json } = await me.run([
    "panel",
    question,
    ...me.seat(),
    "--seat",
    "manual:x",
    "--json",
  ]);
  expect([code, json.failures[0].kind]).toEqual([3, "waiting"]);
  const text = JSON.stringify(position("no", claim("There is a fee.")), null, 2);
  const file = join(scratch({ "a.txt": `\ufeff${text.replaceAll("\n", "\r\n")}` }), "a.txt");
  expect((await me.run(["answer", json.run, file, "--json"])).json.claims[0].status).toBe(
    "agreed-r0",
  );
});

test("the demo shows each kind of claim, and an edited example gives another verdict", async () => {
  const me = user();
  const { json } = await me.run(["demo", "--json"]);
  expect(json).toMatchObject({ outcome: "dont", basis: "check" });
  expect(json.warnings[0]).toContain("stored examples, written by a model");
  expect(json.claims.map(({ status }) => status)).toEqual(
    expect.arrayContaining(["agreed-r0", "dropped", "conceded", "verified", "surviving-dissent"]),
  );

  const copy = scratch();
  cpSync(new URL("../../examples/gatehouse", import.meta.url), copy, { recursive: true });
  const backfill = join(copy, "src/backfill.js");
  writeFileSync(
    backfill,
    readFileSync(backfill, "utf8").replace("if (row", "if (row.expiresAt !== null && row"),
  );
  expect((await me.run(["demo", "--json", "--cwd", copy])).json.outcome).not.toBe("dont");
});
