import { expect, test } from "vitest";
import { foreseeCost, priceCall } from "../../src/seats/cost.ts";

const api = (provider, model, baseUrl) => ({ kind: "api", provider, model, baseUrl });
const usage = { inputTokens: 100_000, outputTokens: 10_000 };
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
  expect(await foreseeCost(api("openai", "next-model"), "Ship?")).toBeUndefined();
});

test.each([api("ollama", "gpt-oss:20b"), api("compatible", "qwen3", "http://127.0.0.1:8080/v1")])(
  "the local $provider server costs nothing",
  async (spec) => {
    expect((await priceCall(spec, undefined, usage)).usd).toBe(0);
    expect(await foreseeCost(spec, "Ship?")).toBe(0);
  },
);

test("a forecast allows for reading, and grows with the prompt", async () => {
  const spec = api("anthropic", "claude-opus-4-8");
  expect(await foreseeCost(spec, "")).toBeCloseTo(0.45);
  expect(await foreseeCost(spec, "abc".repeat(10_000))).toBeCloseTo(0.65);
});
