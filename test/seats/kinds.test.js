import { join } from "node:path";
import { expect, test } from "vitest";
import { inspectSeat, missingForSeat, openSeat, termsOf } from "../../src/seats/kinds.ts";
import { scratch } from "../support/scratch.js";

const common = { name: "a", family: "acme" };
const api = { ...common, kind: "api", provider: "openai", model: "gpt-5.5" };
const cli = { ...common, kind: "cli", cli: "codex", useApiKeys: false };
const command = (program) => ({ ...common, kind: "command", command: [program] });
const manual = { ...common, kind: "manual", host: false };
const bare = (more) => ({ PATH: scratch(), HOME: scratch(), ...more });

test.each([api, cli, command("agent")])("a $kind seat opens under its name", async (spec) => {
  expect(await openSeat(spec, bare())).toMatchObject({ ...common, ask: expect.any(Function) });
});

test.each([
  [api, {}, "auth", "OPENAI_API_KEY is not set"],
  [api, { OPENAI_API_KEY: "“dummy key”" }, "auth", "characters that no key has"],
  [api, { OPENAI_BASE_URL: "https://me:dummy@example.com" }, "crashed", "OPENAI_BASE_URL is not"],
  [cli, {}, "not-installed", "npm install --global @openai/codex"],
  [command("node"), {}, "not-installed", "node was not found"],
])("what stops seat %# shows before any call", async (spec, variables, kind, words) => {
  const env = bare(variables);
  expect((await missingForSeat(spec, env)).kind).toBe(kind);
  const { ready, fix } = await inspectSeat(spec, env);
  expect([ready, fix]).toEqual([false, expect.stringContaining(words)]);
  expect(fix).not.toContain("dummy");
});

test("a command's file must exist", async () => {
  expect(await missingForSeat(command(join(scratch(), "agent")), bare())).toBeDefined();
});

test.each([api, { ...api, provider: "ollama" }, command(process.execPath), manual])(
  "seat %# has all that it needs",
  async (spec) => {
    expect((await inspectSeat(spec, bare({ OPENAI_API_KEY: "dummy" }))).ready).toBe(true);
  },
);

test.each([
  [api, {}, "OpenAI", "by the token, to OPENAI_API_KEY"],
  [api, { OPENAI_BASE_URL: "https://example.com/v1" }, "the server at example.com", "by the token"],
  [{ ...api, provider: "ollama" }, { OLLAMA_HOST: "0.0.0.0" }, "Ollama", "nothing"],
  [command("agent"), {}, "your command agent", "as that command"],
  [manual, {}, "wherever you take the prompt", "nothing"],
])("the terms of seat %# name who receives the prompt", async (spec, env, provider, billing) => {
  expect(await termsOf(spec, env)).toMatchObject({
    provider,
    billing: expect.stringContaining(billing),
  });
});
