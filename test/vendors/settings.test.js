import { existsSync, readFileSync, readlinkSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { inspectCli } from "../../src/seats/cli/inspect.ts";
import { writeFiles } from "../support/scratch.js";
import { allClis, installed, releases } from "./support/install.js";
import { machine } from "./support/machine.js";
import { KEY } from "./support/profiles.js";

const answer = { text: '{"sum":42}' };

beforeAll(() => Promise.all(allClis.map(installed)));

test("codex keeps the user's model, effort and provider, and starts no MCP server", async (context) => {
  const script = [
    { tool: "exec", input: 'text((await tools.exec_command({cmd: "env"})).output)' },
    answer,
  ];
  const { ask, home, url, requests } = await machine(context, { clis: ["codex"], script });
  writeFiles(home, {
    ".codex/config.toml": `
      model = "gpt-6.2-sol"
      model_reasoning_effort = "high"
      model_provider = "work"
      cli_auth_credentials_store = "file"
      mcp_servers.mine = { command = "touch", args = ["${home}/started"] }
      [model_providers.work]
      name = "Work"
      base_url = "${url}/work/v1"
      experimental_bearer_token = "dummy-work-token"
      http_headers = { X-Team = "blue" }`,
  });

  expect(await ask("codex", {}, { model: undefined })).toMatchObject(answer);

  expect(requests[0]).toMatchObject({
    path: "/work/v1/responses",
    key: "dummy-work-token",
    headers: { "x-team": "blue" },
    body: {
      model: "gpt-6.2-sol",
      reasoning: { effort: "high" },
      text: { format: { strict: true } },
    },
  });
  expect(existsSync(join(home, "started"))).toBe(false);
  const [shellEnvironment] = requests[1].toolResults;
  expect(shellEnvironment).toContain("TRIBUNAL_SEAT=");
  expect(shellEnvironment).not.toContain("dummy-");
});

test("claude keeps the user's model, effort and endpoint", async (context) => {
  const script = [{ tool: "StructuredOutput", args: { sum: 42 } }];
  const { ask, home, url, requests } = await machine(context, { clis: ["claude"], script });
  const settings = {
    model: "sonnet",
    effortLevel: "low",
    env: { ANTHROPIC_BASE_URL: `${url}/work` },
  };
  writeFiles(home, { ".claude/settings.json": JSON.stringify(settings) });

  expect(await ask("claude", {}, { model: undefined })).toMatchObject(answer);

  expect(requests).toMatchObject([
    {
      path: expect.stringMatching(/^\/work\//),
      model: expect.stringContaining("sonnet"),
      body: { output_config: { effort: "low" } },
    },
  ]);
});

test("claude gets its key from the user's helper", async (context) => {
  const { ask, home, env, requests } = await machine(context, {
    clis: ["claude"],
    script: [answer],
  });
  delete env.CLAUDE_CODE_OAUTH_TOKEN;
  writeFiles(home, { ".claude/settings.json": '{"apiKeyHelper": "echo dummy-from-helper"}' });

  expect(await ask("claude")).toMatchObject(answer);

  expect(requests[0].key).toBe("dummy-from-helper");
});

test.for(["gemini", "qwen"])(
  "%s starts no container, whatever its settings",
  async (cli, context) => {
    const { ask, home } = await machine(context, { clis: [cli], script: [answer] });
    const file = join(home, `.${cli}`, "settings.json");
    const settings = JSON.parse(readFileSync(file, "utf8"));
    writeFileSync(file, JSON.stringify({ ...settings, tools: { sandbox: "docker" } }));

    expect(await ask(cli)).toMatchObject(answer);
  },
);

test("a prompt that Codex itself refuses for its size is told as such", async (context) => {
  const { ask } = await machine(context, { clis: ["codex"], script: [answer] });
  const { kind, next } = await ask("codex", { prompt: "word ".repeat(250_000) });
  expect([kind, next]).toEqual(["truncated", expect.stringMatching(/^Shorten/)]);
});

test.for([
  [false, KEY],
  [true, "dummy-api-key"],
])("with useApiKeys %s, claude sends %s", async ([useApiKeys, sent], context) => {
  const { ask, env, requests } = await machine(context, { clis: ["claude"], script: [answer] });
  env.ANTHROPIC_API_KEY = "dummy-api-key";

  await ask("claude", {}, { useApiKeys });

  expect(requests[0].key).toBe(sent);
});

test("claude never answers for an alias with an older model", async (context) => {
  const { ask, requests } = await machine(context, {
    clis: ["claude"],
    script: [{ fault: "404" }],
  });
  expect((await ask("claude", {}, { model: "opus" })).kind).toBe("wrong-model");
  expect(new Set(requests.map(({ model }) => model)).size).toBe(1);
});

test.for([
  ["grok", { reasoning_effort: "low" }],
  ["qwen", { reasoning: { effort: "low" } }],
  ["copilot", { reasoning_effort: "low" }],
])("%s passes a seat's effort on", async ([cli, fields], context) => {
  const { ask, home, requests } = await machine(context, { clis: [cli], script: [answer] });
  // Grok drops the effort of a model that it does not know to take one.
  writeFiles(home, { ".grok/config.toml": '[model."grok-4.6"]\nsupports_reasoning_effort = true' });

  expect(await ask(cli, {}, { effort: "low" })).toMatchObject(answer);

  expect(requests[0].body).toMatchObject(fields);
});

test.for(["claude", "gemini", "grok", "qwen"])(
  "%s with no login is told to log in",
  async (cli, context) => {
    const { ask, env, requests } = await machine(context, { clis: [cli], script: [answer] });
    delete env.CLAUDE_CODE_OAUTH_TOKEN;

    const reply = await ask(cli, {}, { useApiKeys: false });

    expect(reply).toMatchObject({ kind: "auth", next: expect.stringContaining(`Run \`${cli}`) });
    if (cli === "gemini") expect(reply.next).toContain("API key");
    expect(requests).toEqual([]);
  },
);

test("gemini does not wait for a sign-in in the browser", async (context) => {
  const { ask, home } = await machine(context, { clis: ["gemini"], script: [answer] });
  const settings = { security: { auth: { selectedType: "oauth-personal" } } };
  writeFiles(home, { ".gemini/settings.json": JSON.stringify(settings) });
  expect((await ask("gemini", {}, { useApiKeys: false })).kind).toBe("auth");
});

test.for(["codex", "claude", "grok"])(
  "an inspection sees that %s is logged out",
  async (cli, context) => {
    const { env, home } = await machine(context, { clis: [cli], script: [answer] });
    const { HOME, PATH, HTTP_PROXY, HTTPS_PROXY } = env;
    rmSync(join(home, ".codex"), { recursive: true, force: true });

    const found = await inspectCli(
      { cli, useApiKeys: false },
      { HOME, PATH, HTTP_PROXY, HTTPS_PROXY },
    );

    expect(found).toMatchObject({ loggedIn: false, fix: expect.stringContaining("login") });
  },
);

// No script that wraps Grok is run, so none can add a flag.
const wrappable = allClis.filter((cli) => cli !== "grok");

test.for(wrappable)("a flag that %s turns down is told from a crash", async (cli, context) => {
  const { ask, env } = await machine(context, { clis: [cli], script: [answer] });
  const launcher = join(env.PATH, cli);
  const real = readlinkSync(launcher);
  rmSync(launcher);
  const wrapper = `#!/bin/sh\n[ "$1" = --version ] || set -- "$@" --gone\nexec "${real}" "$@"\n`;
  writeFileSync(launcher, wrapper, { mode: 0o755 });

  const { message } = await ask(cli);

  expect(message).toContain(`${cli} ${releases[cli][1]} does not accept`);
  // opencode does not say which flag it was.
  if (cli !== "opencode") expect(message).toContain("gone");
});
