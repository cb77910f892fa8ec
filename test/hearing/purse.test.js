import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { panel, resume } from "../../dist/index.js";
import { mockApi } from "../support/mock-api.js";
import { cart, claim, clerk, position } from "../support/panel.js";
import { scratch } from "../support/scratch.js";
import { relayed } from "../support/script.js";
import { isolated } from "../support/seats.js";

/** The vendors' prices for a million tokens: in, written to the cache, and out. */
const rates = { "gpt-5.5": [5, 5, 30], "claude-opus-4-8": [5, 6.25, 25], "gpt-next": [2, 2, 8] };
const seats = ["openai:gpt-5.5", "anthropic:claude-opus-4-8"];
const project = { ...cart, "big.js": "const total = price * count + fee(items);\n".repeat(950) };
const readBig = { tool: "read", args: { path: "big.js" } };

const mayRead = ({ tools, body }) => tools.length > 0 && body.tool_choice?.type !== "none";
const answerTo = ({ text }) => ({
  text: JSON.stringify(
    text.includes("samePositions")
      ? clerk({ same: [relayed(text).map(({ id }) => id)] })
      : position("no", claim("There is a fee.")),
  ),
});

/** A panel of two API seats, whose vendors keep their own bill of what `play` replies. */
async function billed(play, options) {
  const bill = { usd: 0 };
  const api = await mockApi(async (request) => {
    const reply = await play(request);
    if (reply.status) return reply;
    const { input = request.tokens, written = 0, output: wanted = 300 } = reply.usage ?? {};
    const output = Math.min(wanted, request.mostOutput ?? wanted);
    const [plainRate, writeRate, outputRate] = rates[request.model];
    bill.usd += ((input - written) * plainRate + written * writeRate + output * outputRate) / 1e6;
    const limited = output < wanted && { fault: "token-limit", tool: undefined, args: undefined };
    return { ...reply, ...limited, usage: { input, written, output } };
  });
  onTestFinished(api.close);
  const keys = { OPENAI_API_KEY: "dummy-key", ANTHROPIC_API_KEY: "dummy-key" };
  const env = { ...isolated(), ...keys, OPENAI_BASE_URL: api.url, ANTHROPIC_BASE_URL: api.url };
  const given = { question: "Ship free?", seats, smokeTest: false, cwd: scratch(project), env };
  const result = await panel({ ...given, ...options });
  return { api, bill, result, again: (more) => resume(result.run, { env, ...more }) };
}

const reader = (request) =>
  mayRead(request) && request.toolResults.length < 9 ? readBig : answerTo(request);

const turn = fc.record({
  does: fc.constantFrom(...Array(6).fill("read"), "answer", "busy", "break"),
  output: fc.oneof(
    { weight: 4, arbitrary: fc.integer({ min: 1, max: 3000 }) },
    fc.constant(64_000),
  ),
  bytesPerToken: fc.integer({ min: 1, max: 4 }),
  delayMs: fc.nat(8),
});

test("whatever the seats read and however their turns interleave, the bill stays within the cap", async () => {
  const turns = fc.array(turn, { minLength: 12, maxLength: 12 });
  let fullest = 0;
  const holds = async (cents, turns) => {
    const maxCost = cents / 100;
    const next = { "gpt-5.5": 0, "claude-opus-4-8": 6 };
    const play = async (request) => {
      const { does, output, delayMs } = turns[next[request.model]++ % turns.length];
      await sleep(delayMs);
      if (does === "busy") return { status: 429, body: {}, headers: { "retry-after": "0" } };
      const input = Math.ceil(Buffer.byteLength(request.text) / turns[0].bytesPerToken);
      const usage = { input, written: request.dialect === "anthropic" ? input : 0, output };
      if (does === "break") return { fault: "unfinished", usage };
      return { ...(does === "read" && mayRead(request) ? readBig : answerTo(request)), usage };
    };
    const { bill, result, again } = await billed(play, { maxCost });
    if (result.state === "paused") await again();
    expect(bill.usd).toBeLessThanOrEqual(maxCost);
    fullest = Math.max(fullest, bill.usd / maxCost);
  };
  const property = fc.asyncProperty(fc.integer({ min: 15, max: 400 }), turns, holds);
  await fc.assert(property, { seed: 11, numRuns: Number(process.env.TRIBUNAL_COST_RUNS ?? 15) });
  // Sending nothing would hold the cap too.
  expect(fullest).toBeGreaterThan(0.8);
});

test("seats that would read past the cap are told to answer, and the verdict says so", async () => {
  const { bill, result } = await billed(reader, { maxCost: 1.5 });
  expect(result.state).toBe("finished");
  const hurried = result.deviations.filter(({ kind }) => kind === "hurried");
  expect(hurried.map(({ seat }) => seat)).toEqual(expect.arrayContaining(seats));
  expect(bill.usd).toBeLessThan(1.5);
  expect(result.record.cost.usd).toBeCloseTo(bill.usd, 6);
});

test("a cap that is far away hurries nobody", async () => {
  const { result, api } = await billed(reader, { maxCost: 50 });
  expect([result.deviations, api.requests.length]).toEqual([[], 30]);
});

test("a request that was under way when the run stopped still counts after a resume", async () => {
  const stop = new AbortController();
  let sent = 0;
  const play = (request) => {
    if (++sent === 2) stop.abort();
    return sent > 2 ? answerTo(request) : { fault: "hang", usage: { output: 64_000 } };
  };
  const { result, again, bill } = await billed(play, { maxCost: 1, signal: stop.signal });
  expect(result.state).toBe("interrupted");
  expect((await again()).failures).toMatchObject([{ kind: "budget" }, { kind: "budget" }]);
  expect(bill.usd).toBeLessThanOrEqual(1);
  expect((await again({ maxCost: 2 })).state).toBe("finished");
});

test("a limit on output that the model refuses is lowered", async () => {
  const refusal = { status: 400, body: { error: { message: "max_tokens is too large." } } };
  const play = (request) => (request.mostOutput > 16_384 ? refusal : answerTo(request));
  expect((await billed(play, { maxCost: 50 })).result.state).toBe("finished");
});

const unlisted = ["openai:gpt-next", seats[1]];
const pricing = 'seats: { "openai:gpt-next": { price: { input: 2, output: $8 } } }';
const configWith = (text) => `${scratch({ "c.yaml": text })}/c.yaml`;

test("a model with no price is refused before any request, until the user's config gives one", async () => {
  let sent = 0;
  const play = (request) => ++sent && answerTo(request);
  const run = (more) => billed(play, { seats: unlisted, maxCost: 5, ...more });
  const refusal = { code: "seats", next: expect.stringContaining("price: { input") };
  await expect(run()).rejects.toMatchObject(refusal);
  const ofAnother = "seats: { openai: { model: gpt-4o, price: { input: 0, output: 0 } } }";
  await expect(run({ config: configWith(ofAnother) })).rejects.toMatchObject(refusal);
  await expect(run({ cwd: scratch({ "tribunal.yaml": pricing }) })).rejects.toThrow("may not say");
  expect(sent).toBe(0);

  const { result, bill } = await run({ config: configWith(pricing) });
  expect(result.record.cost.usd).toBeCloseTo(bill.usd, 6);
});

test("a run that is resumed with a cap takes the price that the config has given since", async () => {
  const { again } = await billed(answerTo, { seats: unlisted, maxCalls: 2 });
  const capped = { maxCalls: 9, maxCost: 5 };
  await expect(again(capped)).rejects.toThrow("gpt-next has no known price");
  expect((await again({ ...capped, config: configWith(pricing) })).state).toBe("finished");
});

test("the notice names the seats that the cap cannot bound, and no other", async () => {
  const env = { ...isolated(), OPENAI_API_KEY: "dummy-key", XAI_API_KEY: "dummy-key" };
  const given = { question: "Ship free?", cwd: scratch(cart), env, maxCost: 5, dryRun: true };
  const { notes } = await panel({ ...given, seats: [seats[0], "xai:grok-4.7"] });
  expect(notes.filter((note) => note.includes("--max-cost"))).toEqual([
    expect.stringMatching(/cannot bound xai:grok-4.7: .* between requests/),
  ]);
});
