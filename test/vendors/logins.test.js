import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { beforeAll, expect, test, vi } from "vitest";
import { committeeArgs, unanimous } from "../support/committee.js";
import { cart } from "../support/panel.js";
import { writeFiles } from "../support/scratch.js";
import { hearing } from "./support/hearing.js";
import { allClis, installed } from "./support/install.js";
import { machine } from "./support/machine.js";
import { profiles } from "./support/profiles.js";

const answer = { text: '{"sum":42}' };
const json = JSON.stringify;
const [LONG_AGO, HOUR_S] = ["2020-01-01T00:00:00Z", 3600];

beforeAll(() => Promise.all(allClis.map(installed)));

/** An unsigned token of a ChatGPT account, that lasts this many seconds. */
function token(seconds) {
  const account = { chatgpt_plan_type: "plus", chatgpt_account_id: "dummy-account" };
  const exp = Math.floor(Date.now() / 1000) + seconds;
  const parts = [{ alg: "none" }, { exp, "https://api.openai.com/auth": account }, "unsigned"];
  return parts.map((part) => Buffer.from(json(part)).toString("base64url")).join(".");
}

/** Through a provider, since to its own Codex sends zstd, which Node 20 cannot unpack. */
function logInToChatGpt({ home, url }, access_token) {
  const tokens = { id_token: access_token, access_token, refresh_token: "dummy-old" };
  const login = { auth_mode: "chatgpt", tokens: { ...tokens, account_id: "dummy-account" } };
  writeFiles(home, {
    ".codex/auth.json": json({ ...login, last_refresh: LONG_AGO }),
    ".codex/config.toml": `
      model_provider = "mock"
      chatgpt_base_url = "${url}/codex/backend"
      analytics.enabled = false
      [model_providers.mock]
      name = "Mock"
      base_url = "${url}/codex/v1"
      requires_openai_auth = true`,
  });
}

/** A vendor's login server, which gives `access_token` for any refresh token. */
async function issuer(context, access_token) {
  const server = createServer((_, response) => {
    const discovery = {
      authorization_endpoint: `${url}/authorize`,
      token_endpoint: `${url}/token`,
    };
    const tokens = { access_token, refresh_token: "dummy-new", expires_in: HOUR_S };
    response.setHeader("content-type", "application/json").end(json({ ...discovery, ...tokens }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  return url;
}

test("codex refreshes the user's login", async (context) => {
  const user = await machine(context, { clis: ["codex"], script: [answer] });
  const fresh = token(HOUR_S);
  logInToChatGpt(user, token(-HOUR_S));
  user.env.CODEX_REFRESH_TOKEN_URL_OVERRIDE = `${await issuer(context, fresh)}/token`;

  expect(await user.ask("codex", {}, { useApiKeys: false })).toMatchObject(answer);

  expect(user.requests.at(-1).key).toBe(fresh);
  expect(readFileSync(join(user.home, ".codex/auth.json"), "utf8")).toContain("dummy-new");
});

test("grok refreshes the user's login, and shows the model nothing beside it", async (context) => {
  const { read, search } = profiles.grok;
  const script = ({ toolResults }) => {
    const folder = join(
      env.TMPDIR,
      readdirSync(env.TMPDIR).find((name) => /^tribunal-call/.test(name)),
    );
    const places = [env.TMPDIR, folder, join(folder, "login/auth.json")].flatMap((path) => [
      path,
      `"${path}"`,
    ]);
    const calls = [
      read("a.txt"),
      ...places.slice(-2).map(read),
      ...places.map((path) => search("dummy-", path)),
    ];
    return calls[toolResults.length] ?? answer;
  };
  const { ask, home, env, requests } = await machine(context, {
    clis: ["grok"],
    script,
    files: { "a.txt": "a" },
  });
  vi.stubEnv("TMPDIR", env.TMPDIR);
  context.onTestFinished(() => vi.unstubAllEnvs());
  const url = await issuer(context, "dummy-fresh");
  Object.assign(env, { GROK_OIDC_ISSUER: url, GROK_OIDC_CLIENT_ID: "client" });
  const login = {
    ...{ key: "dummy-stale", auth_mode: "oidc", user_id: "me", refresh_token: "dummy-old" },
    ...{ create_time: LONG_AGO, expires_at: LONG_AGO, oidc_issuer: url, oidc_client_id: "client" },
  };
  writeFiles(home, {
    ".grok/auth.json": json({ [`${url}::client`]: login }),
    ".grok/sessions/old.txt": "dummy-history",
  });

  expect(await ask("grok", {}, { useApiKeys: false })).toMatchObject(answer);

  expect(requests.at(-1).key).toBe("dummy-fresh");
  expect(requests.at(-1).toolResults.join()).not.toMatch(/dummy-\w/);
  expect(readFileSync(join(home, ".grok/auth.json"), "utf8")).toContain("dummy-new");
});

test("opencode uses the key that the user stored in it", async (context) => {
  const { ask, home, requests } = await machine(context, { clis: ["opencode"], script: [answer] });
  const file = join(home, ".config/opencode/opencode.json");
  writeFileSync(file, readFileSync(file, "utf8").replace(/,"apiKey":"[^"]*"/, ""));
  const login = { mock: { type: "api", key: "dummy-stored" } };
  writeFiles(home, { ".local/share/opencode/auth.json": json(login) });

  expect(await ask("opencode", {}, { useApiKeys: false })).toMatchObject(answer);

  expect(requests[0].key).toBe("dummy-stored");
});

test.for([
  ["gemini", ".gemini/.env", "GEMINI_API_KEY=dummy-stored"],
  ["qwen", ".qwen/.env", "OPENAI_API_KEY=dummy-stored"],
])("%s uses the key in %s", async ([cli, path, text], context) => {
  const { ask, home, requests } = await machine(context, { clis: [cli], script: [answer] });
  writeFiles(home, { [path]: text });

  expect(await ask(cli, {}, { useApiKeys: false })).toMatchObject(answer);

  expect(requests[0].key).toBe("dummy-stored");
});

test("a model that the plan has retired pauses a committee at the smoke test", async (context) => {
  const detail = "The 'gpt-5.5' model is not supported when using Codex with a ChatGPT account.";
  const isRetired = ({ model, headers }) => model === "gpt-5.5" && headers["chatgpt-account-id"];
  const user = await hearing(context, {
    scripts: { codex: unanimous.ash, claude: unanimous.elm },
    files: cart,
    refuse: (request) => isRetired(request) && { status: 400, body: { detail } },
  });
  logInToChatGpt(user, token(HOUR_S));

  const { json: paused } = await user.tribunal(...committeeArgs, "--json");

  const next = expect.stringContaining("codex:gpt-6-sol");
  expect(paused.failures).toMatchObject([{ step: "smoke-test", kind: "wrong-model", next }]);
  const replacement = "codex:gpt-5.5=codex:gpt-6-sol";
  const resumed = await user.tribunal(
    "resume",
    paused.run,
    "--replace",
    replacement,
    "--yes",
    "--json",
  );
  expect(resumed.json).toMatchObject({ state: "finished", outcome: "decided" });
});
