import { expect, test } from "vitest";
import { nameSeats } from "../../src/config/name-seats.ts";
import { SeatSpec } from "../../src/seats/spec.ts";
import { scratch } from "../support/scratch.js";

function named(names, { seats = {}, env, taken, ...rest } = {}) {
  const naming = { config: { seats }, env: { HOME: scratch(), ...env }, ...rest };
  return nameSeats(names, naming, taken);
}

const seats = {
  codex: { model: "gpt-5.5", effort: "high" },
  fast: { use: "codex", effort: "low" },
  claude: { use: "claude:opus" },
  local: { baseUrl: "http://127.0.0.1:8080/v1", model: "tuned", family: "Qwen", apiKeyEnv: "KEY" },
  mine: { command: ["my-agent"], family: "acme" },
  openai: { apiKeyEnv: "WORK_KEY" },
  "ollama:mystery": { family: "acme", tools: false },
};

test.each([
  ["codex", { kind: "cli", cli: "codex", family: "openai", useApiKeys: false }],
  ["Gemini:next-model", { kind: "cli", cli: "gemini", family: "google", model: "next-model" }],
  ["qwen", { kind: "cli", cli: "qwen", family: "alibaba", useApiKeys: false }],
  ["copilot:claude-sonnet-4.6", { cli: "copilot", family: "anthropic" }],
  ["codex:qwen3", { cli: "codex", family: "alibaba" }],
  ["xai:next-model", { kind: "api", provider: "xai", family: "xai", model: "next-model" }],
  ["ollama:qwen3:8b", { provider: "ollama", family: "alibaba", model: "qwen3:8b" }],
  ["openrouter:mistralai/next-model:free", { provider: "openrouter", family: "mistral" }],
  ["manual:ChatGPT", { kind: "manual", family: "openai", host: false }],
  ["host", { kind: "manual", family: "host", host: true }],
])("%s names a seat", (name, expected) => {
  const [spec] = named([name]);
  expect(spec).toMatchObject({ name, ...expected });
  expect(SeatSpec.parse(spec)).toEqual(spec);
});

test.each([
  ["codex", { cli: "codex", model: "gpt-5.5", effort: "high" }],
  ["codex:gpt-5.4", { cli: "codex", model: "gpt-5.4", effort: "high" }],
  ["fast", { cli: "codex", model: "gpt-5.5", effort: "low" }],
  ["claude", { cli: "claude", model: "opus" }],
  ["claude:haiku", { cli: "claude", model: "haiku" }],
  ["local", { provider: "compatible", model: "tuned", family: "alibaba", apiKeyEnv: "KEY" }],
  ["local:gemma3", { provider: "compatible", model: "gemma3", family: "google" }],
  ["mine", { kind: "command", command: ["my-agent"], family: "acme" }],
  ["openai:gpt-5.5", { provider: "openai", apiKeyEnv: "WORK_KEY" }],
  ["ollama:mystery", { provider: "ollama", model: "mystery", family: "acme", tools: false }],
])("%s takes its settings from the config", (name, expected) => {
  expect(named([name], { seats })[0]).toMatchObject({ name, ...expected });
});

test("a repeated or taken name gets a number, and unlabelled manual seats are families apart", () => {
  const specs = named(["manual", "manual", "codex", "codex"], { taken: ["codex"] });
  expect(specs.map(({ name, family }) => [name, family])).toEqual([
    ["manual", "manual"],
    ["manual-2", "manual-2"],
    ["codex-2", "openai"],
    ["codex-3", "openai"],
  ]);
});

test("a CLI that runs any vendor's models has the family of the user's default model", () => {
  const [spec] = named(["copilot"], { env: { COPILOT_MODEL: "gpt-5.4" }, useApiKeys: true });
  expect(spec).toMatchObject({ family: "openai", model: "gpt-5.4", useApiKeys: true });
});

test.each([
  ["cluade", {}, 'no seat named "cluade"', 'Did you mean "claude"?'],
  ["locl:x", seats, 'no seat named "locl"', 'Did you mean "local"?'],
  ["constructor", {}, "no seat named", "codex"],
  ["codex,claude", {}, "no seat named", "--seat codex --seat claude"],
  ["openai", {}, "has no model", "openai:gpt-6.1-sol"],
  ["codex:", {}, "does not name a model", "codex:gpt-5.5"],
  ["codex:--yolo", {}, "does not name a model", "codex:gpt-5.5"],
  ["opencode", {}, "who trained", "opencode:MODEL"],
  ["ollama:mystery", {}, 'who trained "mystery"', '{ "ollama:mystery": { family: acme } }'],
  ["a", { a: { command: ["x"] } }, "who trained", "family"],
  ["a", { a: { use: "b" }, b: { use: "a" } }, "another name for itself", '"use"'],
  ["a", { a: { model: "gpt-5.5" } }, "how to reach a model", '"baseUrl"'],
  ["codex", { codex: { baseUrl: "http://localhost" } }, 'sets "baseUrl" on "codex"', "Remove it"],
])("%s (case %#) is refused with the next step", (name, seats, cause, next) => {
  expect(() => named([name], { seats })).toThrow(
    expect.objectContaining({
      message: expect.stringContaining(cause),
      next: expect.stringContaining(next),
    }),
  );
});
