import { existsSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { describe, expect, test } from "vitest";
import { isInstalled } from "../../../src/seats/cli/inspect.ts";
import { defaultModel } from "../../../src/seats/cli/setup.ts";
import { cliNames } from "../../../src/seats/spec.ts";
import { descendant, FOR_EVER, programs } from "../../support/programs.js";
import { scratch } from "../../support/scratch.js";
import { recorded } from "./recorded.js";
import { print, standIn } from "./stand-in.js";

const answering = (cli, options) => standIn(cli, print(recorded(cli, "answer")), options);

test.each(cliNames)("%s gets a large prompt whole, outside argv, and no key", async (cli) => {
  const keys = ["CODEX", "ANTHROPIC", "GEMINI", "XAI", "OPENAI", "COPILOT_PROVIDER"];
  const secrets = Object.fromEntries(keys.map((name) => [`${name}_API_KEY`, "secret"]));
  const seat = answering(cli, { env: { ...secrets, CLAUDECODE: "1" } });
  const prompt = "A long brief. ".repeat(20_000);
  const cwd = scratch();

  expect((await seat.ask({ prompt, cwd })).kind).toBe("answer");

  const seen = seat.seen();
  expect(seen.prompt.startsWith(prompt)).toBe(true);
  expect(seen.args.join()).not.toContain("long brief");
  expect(seen.cwd === cwd || seen.prompt.includes(cwd)).toBe(true);
  expect(Object.values(seen.env)).not.toContain("secret");
  expect(seen.env).not.toHaveProperty("CLAUDECODE");
  expect(seen.env).toHaveProperty("TRIBUNAL_SEAT");
});

describe("API keys", () => {
  const env = { ANTHROPIC_API_KEY: "secret", OPENAI_API_KEY: "another" };

  test("a CLI gets its own key when the user says so, and the terms tell", async () => {
    const seat = answering("claude", { env, useApiKeys: true });
    await seat.ask();
    expect(seat.seen().env.ANTHROPIC_API_KEY).toBe("secret");
    expect(seat.seen().env).not.toHaveProperty("OPENAI_API_KEY");
    expect(seat.terms().billing).toBe("by the token, to ANTHROPIC_API_KEY");
  });

  test.each([
    ["claude", ".claude/settings.json", '{"env": {"ANTHROPIC_API_KEY": "k"}}', /token.*settings/],
    ["claude", ".claude/settings.json", '{"apiKeyHelper": "get-key"}', /token.*settings/],
    ["claude", ".claude/settings.json", '{"env": {"CLAUDE_CODE_USE_BEDROCK": 1}}', /Bedrock/],
    [
      "gemini",
      ".gemini/settings.json",
      '{"security": {"auth": {"selectedType": "gemini-api-key"}}}',
      /token/,
    ],
    ["codex", ".codex/config.toml", 'model_provider = "work"', /provider "work"/],
  ])("%s is not said to bill a login when %s holds %s", (cli, path, text, billing) => {
    expect(answering(cli, { home: { [path]: text } }).terms().billing).toMatch(billing);
  });

  test("the key of a model in Grok's settings is withheld or passed like its own", () => {
    const home = { ".grok/config.toml": '[model.mine]\nenv_key = ["GATEWAY_KEY"]' };
    const billing = (useApiKeys) =>
      answering("grok", { home, env: { GATEWAY_KEY: "k" }, useApiKeys }).terms().billing;
    expect(billing(false)).toContain("GATEWAY_KEY withheld");
    expect(billing(true)).toBe("by the token, to GATEWAY_KEY");
  });

  test("a missing login mentions the key that was withheld", async () => {
    const seat = standIn("claude", print(recorded("claude", "logged-out")), { env });
    expect((await seat.ask()).next).toMatch(/claude auth login.*--use-api-keys.*ANTHROPIC_API_KEY/);
    expect(seat.terms().billing).toContain("ANTHROPIC_API_KEY withheld");
  });
});

describe("what looks like success", () => {
  test("only start events, with exit 0, are an empty answer", async () => {
    const seat = standIn("codex", print({ stdout: '{"type":"turn.started"}\n' }));
    expect((await seat.ask()).kind).toBe("empty");
  });

  test("a rate limit that shows only on stderr is a rate limit", async () => {
    const output = { ...recorded("codex", "empty"), stderr: "Rate limit exceeded\n" };
    expect((await standIn("codex", print(output)).ask()).kind).toBe("rate-limit");
  });

  test("words of trouble on stderr do not spoil an answer", async () => {
    const output = { ...recorded("codex", "answer"), stderr: "401 Unauthorized\n" };
    expect((await standIn("codex", print(output)).ask()).kind).toBe("answer");
  });
});

describe("what would hang", () => {
  test.each([
    ["codex", "401", "auth"],
    ["claude", "401", "auth"],
    ["copilot", "401", "auth"],
    ["grok", "quota", "quota"],
  ])("%s is stopped at the first event that shows a %s", async (cli, fault, kind) => {
    const grandchild = descendant({ leavesGroup: true });
    const seat = standIn(cli, grandchild.source + print(recorded(cli, fault)) + FOR_EVER);
    expect((await seat.ask()).kind).toBe(kind);
    await grandchild.ended();
  });

  test("a CLI that waits for an approval meets the deadline, and its question is told", async () => {
    const asked = join(scratch(), "asked");
    const question = `fs.writeSync(1, "Continue? [Y/n]"); fs.writeFileSync("${asked}", "");`;
    const deadline = new AbortController();
    const asking = standIn("gemini", question + FOR_EVER).ask({ signal: deadline.signal });
    await expect.poll(() => existsSync(asked), { timeout: 20_000 }).toBe(true);

    deadline.abort();

    expect(await asking).toMatchObject({
      kind: "timeout",
      message: expect.stringContaining("Continue? [Y/n]"),
    });
  });

  test("stdin is closed also where the prompt goes by file", async () => {
    const seat = standIn("grok", `fs.readFileSync(0); ${print(recorded("grok", "answer"))}`);
    expect((await seat.ask()).kind).toBe("answer");
  });

  const failedAttempt = print({ stderr: "Attempt 1 failed with status 503. Overloaded\n" });

  test("a CLI that goes on retrying is stopped with the vendor's words", async () => {
    const seat = standIn("gemini", failedAttempt.repeat(4) + FOR_EVER);
    expect(await seat.ask()).toMatchObject({
      kind: "crashed",
      message: expect.stringMatching(/Overloaded/),
    });
  });

  test("a CLI that recovers by itself is left to finish", async () => {
    const seat = standIn("gemini", failedAttempt.repeat(3) + print(recorded("gemini", "answer")));
    expect((await seat.ask()).kind).toBe("answer");
  });
});

test.each([
  ["claude", "error: unknown option '--restricted'", "--restricted"],
  ["codex", "Error: unknown configuration field `agents.enabled` for -c", "agents.enabled"],
  ["grok", "error: unexpected argument '--verbatim' found", "--verbatim"],
  ["gemini", "Unknown arguments: skip-trust, skipTrust", "--skip-trust"],
  ["opencode", "Options:\n --format\n --agent\n --title\n --print-logs\n --log-level", "--pure"],
])("a flag that %s no longer has is named, with the version", async (cli, stderr, flag) => {
  const reply = await standIn(cli, `${print({ stderr })} process.exitCode = 1`).ask();
  expect(reply.message).toBe(`${cli} 9.8.7 does not accept ${flag}.`);
});

test("Gemini's refusal of the account's tier points to the API seat", async () => {
  const stderr = "Error authenticating: IneligibleTierError: This client is no longer supported.\n";
  expect(await standIn("gemini", `${print({ stderr })} process.exitCode = 1`).ask()).toMatchObject({
    kind: "refused",
    message: expect.stringMatching(/tier.*no longer supported/),
    next: expect.stringContaining("google:"),
  });
});

test("an at sign reaches a CLI that would inline a file only as an escape", async () => {
  const seat = answering("grok");
  await seat.ask({ prompt: "Read @notes.txt and \\@more.txt" });
  expect(seat.seen().prompt).toMatch(/^Read \\u0040notes.txt[^@]*$/);
});

test("what a model is reading reaches the live view as plain text", async () => {
  const cwd = scratch();
  const event = { type: "tool_use", parameters: { file_path: join(cwd, "src/a\u001b[2J.js") } };
  const activities = [];
  const seat = standIn("gemini", print({ stdout: `${JSON.stringify(event)}\n` }));
  await seat.ask({ cwd, onActivity: (text) => activities.push(text) });
  expect(activities).toEqual(["reading src/a [2J.js"]);
});

describe("the user's own settings", () => {
  const codexHome = {
    ".codex/config.toml": `\uFEFFmodel = "gpt-mine"\r
      model_reasoning_effort = "high"
      model_provider = "work"
      [mcp_servers.mail]
      command = "send-mail"
      [model_providers.work]
      base_url = "https://me:password@llm.example.com/v1"
      experimental_bearer_token = "bearer-secret"
      http_headers = { X-Team = "header-secret" }`,
  };

  test("Codex keeps its model, effort and provider, but no MCP server and no token in argv", async () => {
    const seat = answering("codex", { home: codexHome });
    await seat.ask();

    const args = seat.seen().args.join(" ");
    expect(args).toMatch(/--model gpt-mine .*model_reasoning_effort="high".*model_provider="work"/);
    expect(args).not.toMatch(/send-mail|secret/);
    expect(Object.values(seat.seen().env)).toContain("bearer-secret");
    expect(seat.terms().provider).toBe("llm.example.com");
  });

  test("a seat's own model and effort outrank them", async () => {
    const seat = answering("codex", { home: codexHome, model: "gpt-pinned", effort: "low" });
    await seat.ask();
    expect(seat.seen().args.join(" ")).toContain(
      '--model gpt-pinned -c model_reasoning_effort="low"',
    );
  });

  test("settings that cannot be read stop the call, and are not quoted", async () => {
    const seat = answering("codex", { home: { ".codex/config.toml": 'token = "secret' } });
    const { kind, message } = await seat.ask();
    expect([kind, message]).toEqual([
      "crashed",
      expect.stringMatching(/config.toml are not well-formed.$/),
    ]);
    expect(seat.seen).toThrow("ENOENT");
    expect(defaultModel("codex", seat.env)).toBeUndefined();
  });

  test.each([
    ["claude", ".claude/settings.json", '{"model": "mine"}'],
    [
      "gemini",
      ".gemini/settings.json",
      '// A note\n{"url": "http://a", "model": {"name": "mine"}}',
    ],
    ["grok", ".grok/config.toml", '[models]\ndefault = "mine"'],
    ["opencode", ".config/opencode/opencode.jsonc", '{"model": "mine", /* A note */ }'],
    ["qwen", ".qwen/settings.json", '\uFEFF{"model": {"name": "mine"}}\r\n'],
    ["copilot", ".copilot/settings.json", '{"model": "mine"}'],
  ])("%s's default model is read from %s", (cli, path, text) => {
    expect(defaultModel(cli, { HOME: scratch({ [path]: text }) })).toBe("mine");
    expect(defaultModel(cli, { HOME: scratch({ [path]: "" }) })).toBeUndefined();
    expect(defaultModel(cli, { HOME: scratch() })).toBeUndefined();
  });
});

describe("finding a CLI", () => {
  test("codex.cmd alone is found, by an inspection and by a call", async () => {
    const seat = answering("codex", { file: "codex.cmd", env: { PATHEXT: ".EXE;.CMD" } });
    expect(await seat.inspect()).toMatchObject({ installed: true, version: "9.8.7" });
    expect((await seat.ask()).kind).toBe("answer");
  });

  test("a relative folder on the PATH, or a file that cannot run, is passed over", () => {
    const folder = scratch();
    writeFileSync(join(folder, "codex"), "");
    expect(isInstalled("codex", { PATH: folder })).toBe(false);
    expect(isInstalled("codex", { PATH: relative(".", programs({ codex: "" })) })).toBe(false);
  });

  test("a missing CLI comes with the command that installs it", async () => {
    const seat = answering("codex", { file: "other" });
    const fix = expect.stringContaining("npm install --global @openai/codex");
    expect(await seat.inspect()).toEqual({ installed: false, fix });
    expect(await seat.ask()).toMatchObject({ kind: "not-installed", next: fix });
  });

  test("an inspection tells a login, and repeats nothing that the CLI said of its key", async () => {
    const loggedIn = standIn("codex", print({ stderr: "API key configured - sk-abc***def" }));
    const loggedOut = standIn(
      "codex",
      `${print({ stderr: "Not logged in" })} process.exitCode = 1`,
    );
    expect(await loggedIn.inspect()).toEqual({ installed: true, version: "9.8.7", loggedIn: true });
    expect(await loggedOut.inspect()).toMatchObject({ loggedIn: false, fix: "Run `codex login`." });
  });
});
