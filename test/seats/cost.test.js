import { expect, test } from "vitest";
import { foreseeCost, priceCall } from "../../src/seats/cost.ts";

const api = (provider, model, baseUrl) => ({ kind: "api", provider, model, baseUrl });
const usage = { inputTokens: 100_000, outputTokens: 10_000 };
const asked = (prompt) => ({ prompt, schema: {} });
const unknown = { usd: null, basis: "unknown" };

test("a vendor's own figure is taken as reported", async () => {
  const cost = await priceCall(api("openai", "gpt-5.5"), undefined, { ...usage, usd: 0.01 });
  expect(cost).toEqual({ usd: 0.01, basis: "reported" });
});

test.each([
  [api("anthropic", "claude-opus-4-8"), undefined],
  [api("openrouter", "anthropic/claude-opus-4.8"), undefined],
  [api("compatible", "claude-opus-4-8", "http://localhost:4000/v1"), undefined],
  [{ kind: "cli", cli: "claude", model: "opus" }, "claude-opus-4-8-20260101"],
])("%j is priced at $5 and $25 a million tokens", async (spec, served) => {
  expect(await priceCall(spec, served, usage)).toEqual({ usd: 0.75, basis: "estimated" });
});

test("cached tokens are part of the input, and cost a tenth", async () => {
  const cached = { ...usage, cachedTokens: 100_000 };
  expect((await priceCall(api("anthropic", "claude-opus-4-8"), undefined, cached)).usd).toBeCloseTo(
    0.3,
  );
});

test("with no usage, no model or no list price, the cost is unknown and not zero", async () => {
  expect(await priceCall(api("openai", "gpt-5.5"), undefined, undefined)).toEqual(unknown);
  expect(await priceCall({ kind: "cli", cli: "codex" }, undefined, usage)).toEqual(unknown);
  expect(await priceCall(api("openai", "next-model"), undefined, usage)).toEqual(unknown);
  expect(await priceCall(api("ollama", "mystery:cloud"), undefined, usage)).toEqual(unknown);
  expect(await foreseeCost(api("openai", "next-model"), asked("Ship?"))).toBeUndefined();
});

test.each([api("ollama", "gpt-oss:20b"), api("compatible", "qwen3", "http://127.0.0.1:8080/v1")])(
  "the local $provider server costs nothing",
  async (spec) => {
    expect((await priceCall(spec, undefined, usage)).usd).toBe(0);
    expect(await foreseeCost(spec, asked("Ship?"))).toBe(0);
  },
);

test("a CLI's forecast allows for reading, and grows with the prompt", async () => {
  const spec = { kind: "cli", cli: "claude", model: "claude-opus-4-8" };
  expect(await foreseeCost(spec, asked(""))).toBeCloseTo(0.45);
  expect(await foreseeCost(spec, asked("abc".repeat(10_000)))).toBeCloseTo(0.65);
});

test("writing to the cache costs a quarter more", async () => {
  const written = { ...usage, cacheWriteTokens: 100_000 };
  const cost = await priceCall(api("anthropic", "claude-opus-4-8"), undefined, written);
  expect(cost.usd).toBeCloseTo(0.875);
});

test("only a request that is itself long pays long-context rates", async () => {
  const total = { inputTokens: 400_000, outputTokens: 0 };
  const half = { inputTokens: 200_000, outputTokens: 0 };
  const usd = async (requests) =>
    (await priceCall(api("openai", "gpt-5.5"), undefined, { ...total, requests })).usd;
  expect([await usd([half, half]), await usd(undefined), await usd([total])]).toEqual([2, 2, 4]);
});

test("the config's price comes before the list's, and before a local server's nothing", async () => {
  const price = { input: 1, output: 10, cachedInput: 0.5 };
  const cached = { ...usage, cachedTokens: 40_000 };
  for (const spec of [api("openai", "gpt-5.5"), api("ollama", "qwen3")]) {
    expect((await priceCall({ ...spec, price }, undefined, cached)).usd).toBeCloseTo(0.18);
  }
});

test("a router, which has no price of its own, is not free", async () => {
  expect(await foreseeCost(api("openrouter", "openrouter/auto"), asked(""))).toBeUndefined();
});
