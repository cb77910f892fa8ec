import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { detectSeats } from "../../src/config/detect-seats.ts";
import { scratch } from "../support/scratch.js";

function detect(programs, { keys, seats = {}, useApiKeys } = {}) {
  const folder = scratch();
  for (const name of programs) writeFileSync(join(folder, name), "", { mode: 0o755 });
  const env = { PATH: folder, HOME: folder, ...keys };
  const found = detectSeats({ config: { seats }, env, useApiKeys });
  return { names: found.seats.map(({ name }) => name), leftOut: found.leftOut };
}

const keys = { XAI_API_KEY: "dummy", OPENAI_API_KEY: "dummy", ANTHROPIC_API_KEY: "" };

test("an empty machine offers nothing", () => {
  expect(detect([])).toEqual({ names: [], leftOut: [] });
});

test("a key is not billed unasked, and the user is told how to use it", () => {
  const { names, leftOut } = detect(["claude", "codex"], { keys });
  expect(names).toEqual(["codex", "claude"]);
  expect(leftOut).toEqual([
    { name: "openai:gpt-6.1-sol", why: expect.stringContaining("--use-api-keys") },
    { name: "xai:grok-4.7", why: expect.stringContaining("XAI_API_KEY") },
  ]);
});

test("with leave to use keys, APIs follow the CLIs, with the config's model if it has one", () => {
  const seats = { xai: { model: "grok-4.6" } };
  const { names } = detect(["gemini"], { keys, seats, useApiKeys: true });
  expect(names).toEqual(["gemini", "openai:gpt-6.1-sol", "xai"]);
});

test("a CLI whose family cannot be told is left out, with how to set it", () => {
  expect(detect(["opencode"])).toEqual({
    names: [],
    leftOut: [{ name: "opencode", why: expect.stringContaining("family") }],
  });
});
