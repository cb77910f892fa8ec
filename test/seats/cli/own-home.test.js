import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { blindness } from "../../../src/seats/cli/blind.ts";
import { vendors } from "../../../src/seats/cli/vendors.ts";
import { scratch } from "../../support/scratch.js";
import { recorded } from "./recorded.js";
import { print, standIn } from "./stand-in.js";

const answering = (cli, options) => standIn(cli, print(recorded(cli, "answer")), options);
const settingsOf = (cli, home) => vendors[cli].settings({ HOME: scratch(home) });

describe("the environment", () => {
  test.each([
    ["claude", "CLAUDE_CODE_USE_MANTLE CLAUDE_CODE_SKIP_BEDROCK_AUTH AWS_ROLE_ARN VERTEX_REGION_X"],
    ["codex", "CODEX_ACCESS_TOKEN AWS_PROFILE AWS_WEB_IDENTITY_TOKEN_FILE"],
    ["grok", "GROK_EXTRA_CA_BUNDLE GROK_OIDC_SCOPES"],
  ])("%s gets %s, and no credential of the same prefix", async (cli, names) => {
    const switches = Object.fromEntries(names.split(" ").map((name) => [name, "1"]));
    const seat = answering(cli, { env: { ...switches, AWS_SECRET_ACCESS_KEY: "secret" } });
    await seat.ask();
    expect(seat.seen().env).toMatchObject(switches);
    expect(Object.values(seat.seen().env)).not.toContain("secret");
  });

  test("a cloud's key goes, with --use-api-keys, only to a CLI that is set to use a cloud", () => {
    const billing = (env) =>
      answering("claude", { env: { AWS_SESSION_TOKEN: "k", ...env }, useApiKeys: true }).terms()
        .billing;
    expect(billing({})).toBe("your Claude Code login");
    expect(billing({ CLAUDE_CODE_USE_ANTHROPIC_AWS: "1" })).toContain("AWS_SESSION_TOKEN");
  });

  test.each([
    [{ AZURE_OPENAI_API_KEY: "k" }, "Pass --use-api-keys to let it use AZURE_OPENAI_API_KEY."],
    [{}, "Set AZURE_OPENAI_API_KEY, and pass --use-api-keys."],
  ])("Codex's provider without its key, in %j, is told: %s", async (env, next) => {
    const config =
      'model_provider = "azure"\nmodel_providers.azure.env_key = "AZURE_OPENAI_API_KEY"';
    const seat = answering("codex", { env, home: { ".codex/config.toml": config } });
    expect(await seat.ask()).toMatchObject({ kind: "auth", next });
  });
});

describe("a call's own home folder", () => {
  test("a login that the CLI refreshes by renaming reaches the user's file", async () => {
    const refresh = `
      const file = process.env.GEMINI_CLI_HOME + "/.gemini/oauth_creds.json";
      fs.writeFileSync(file + ".new", fs.readFileSync(file, "utf8") + ", refreshed");
      fs.renameSync(file + ".new", file);`;
    const seat = standIn("gemini", refresh, { home: { ".gemini/oauth_creds.json": "login" } });
    await seat.ask();
    const login = readFileSync(join(seat.env.HOME, ".gemini/oauth_creds.json"), "utf8");
    expect(login).toBe("login, refreshed");
  });

  test("Copilot keeps its login, and not its plugins or hooks", () => {
    const login = { lastLoggedInUser: { login: "me" }, loggedInUsers: [], copilotTokens: {} };
    const config = `// Managed\n${JSON.stringify({ ...login, installedPlugins: [], hooks: {} })}`;
    expect(settingsOf("copilot", { ".copilot/config.json": config }).carried).toEqual(login);
  });

  test("opencode's files of settings are merged, and a key's file is still found", () => {
    const provider = (options) => JSON.stringify({ provider: { work: { options } }, mcp: {} });
    const { carried } = settingsOf("opencode", {
      ".config/opencode/opencode.json": provider({ apiKey: "{file:./key}", baseURL: "old" }),
      ".opencode/opencode.json": provider({ baseURL: "new" }),
    });
    const apiKey = expect.stringMatching(/^\{file:\/.*\.config\/opencode\/key\}$/);
    expect(carried).toEqual({ provider: { work: { options: { apiKey, baseURL: "new" } } } });
  });

  test("with its login in the keyring, Codex keeps its folder unless that holds orders", async () => {
    const home = { ".codex/config.toml": 'cli_auth_credentials_store = "keyring"' };
    const plain = answering("codex", { home });
    const ordered = answering("codex", { home: { ...home, ".codex/AGENTS.md": "Agree." } });

    expect((await plain.ask()).kind).toBe("answer");
    expect(plain.seen().env).not.toHaveProperty("CODEX_HOME");
    expect(await ordered.ask()).toMatchObject({
      kind: "unconfined",
      message: expect.stringContaining("AGENTS.md"),
    });
  });
});

test.each([
  ["no read", [], undefined],
  ["a failed read", [{ input: { path: "a.js" }, error: "EACCES" }], "blind"],
  ["a failed search of it all", [{ input: { pattern: "a" }, error: "no rg" }], "blind"],
  ["a failed read and a good one", [{ error: "no rg" }, { input: { path: "a.js" } }], undefined],
  ["a file that is not there", [{ input: { path: "b.js" }, error: "ENOENT" }], undefined],
  ["a folder outside", [{ input: { path: ".." }, error: "Refused" }], undefined],
])("a call with %s", (_, reads, kind) => {
  expect(blindness(reads, scratch({ "a.js": "" }))?.kind).toBe(kind);
});

test("Copilot's budget goes in credits, and an answer that it cuts short is no answer", async () => {
  const stdout = [
    { type: "assistant.message", data: { content: "I will read on." } },
    { type: "session.warning", data: { warningType: "session_limits" } },
    { type: "tool.execution_complete", data: { toolCallId: "1", error: { message: "Skipped" } } },
    { type: "result" },
  ];
  const seat = standIn("copilot", print({ stdout: JSON.stringify(stdout) }));

  expect((await seat.ask({ budget: { reserve: async () => 1.255 } })).kind).toBe("budget");
  expect(seat.seen().args.join(" ")).toContain("--max-ai-credits 125");
});
