import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { filesIn, inHome, readSettings, setting, textSetting } from "./settings-file.ts";
import type { Settings } from "./vendor.ts";

const headers = setting(z.record(z.string(), z.string()));

const Provider = z.looseObject({
  base_url: textSetting,
  env_key: textSetting,
  experimental_bearer_token: textSetting,
  http_headers: headers,
  env_http_headers: headers,
});

const Config = z.looseObject({
  model: textSetting,
  model_reasoning_effort: textSetting,
  model_provider: textSetting,
  model_providers: setting(z.record(z.string(), Provider)),
  openai_base_url: textSetting,
  cli_auth_credentials_store: textSetting,
});

/** What finds the endpoint and the login, starts the sandbox, or keeps the user's privacy. */
const carried = [
  "model_provider",
  "model_context_window",
  "openai_base_url",
  "chatgpt_base_url",
  "cli_auth_credentials_store",
  "forced_login_method",
  "forced_chatgpt_workspace_id",
  "windows",
  "analytics",
];

/** The fence makes Codex skip `config.toml`, with its MCP servers and its trusted projects. */
export function codexSettings(env: NodeJS.ProcessEnv): Settings {
  const home = env.CODEX_HOME || inHome(env, ".codex");
  const config = readSettings(join(home, "config.toml"), Config);
  const { model_provider: id = "openai" } = config;
  const provider = config.model_providers?.[id];
  const hidden = provider && withoutSecrets(provider);

  const overrides = [
    ...carried.map((key) => [key, config[key]]),
    ["model_providers", hidden && { [id]: hidden.provider }],
  ].filter(([, value]) => value !== undefined);
  return {
    model: config.model,
    effort: config.model_reasoning_effort,
    endpoint: id === "openai" ? config.openai_base_url : (provider?.base_url ?? id),
    billing: id === "openai" ? undefined : `as the provider "${id}" in Codex's settings bills`,
    keys: [provider?.env_key ?? [], Object.values(provider?.env_http_headers ?? {})].flat(),
    args: overrides.flatMap(([key, value]) => ["-c", `${key}=${inlineToml(value)}`]),
    env: hidden?.env,
    neededKey: provider?.experimental_bearer_token ? undefined : provider?.env_key,
    ...loginOf(home, config.cli_auth_credentials_store),
  };
}

/** No flag stops Codex from loading the AGENTS.md in its home folder, so it gets another folder. */
function loginOf(home: string, store = "file"): Pick<Settings, "lent" | "gap"> {
  const inKeyring =
    store === "keyring" || (store === "auto" && !existsSync(join(home, "auth.json")));
  if (!inKeyring) return { lent: filesIn(home, ["auth.json", ".env", "installation_id"]) };

  // The keyring files a login under the path of that folder.
  const orders = ["AGENTS.override.md", "AGENTS.md"]
    .map((name) => join(home, name))
    .find(existsSync);
  if (!orders) return {};
  const why = `With its login in the keyring, it cannot be kept from loading ${orders}.`;
  const fix = 'Set cli_auth_credentials_store = "file" in its config.toml, and run `codex login`.';
  return { gap: { why, fix } };
}

/** Any user of the machine can read a command line, so tokens travel in the environment. */
function withoutSecrets(original: z.infer<typeof Provider>) {
  const { experimental_bearer_token: token, http_headers = {}, ...provider } = original;
  const env: Record<string, string> = {};
  const hide = (secret: string) => {
    const name = `TRIBUNAL_PROVIDER_TOKEN_${Object.keys(env).length}`;
    env[name] = secret;
    return name;
  };
  if (token) provider.env_key = hide(token);
  for (const [header, value] of Object.entries(http_headers)) {
    provider.env_http_headers = { ...provider.env_http_headers, [header]: hide(value) };
  }
  return { provider, env };
}

export function inlineToml(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inlineToml).join(",")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return `{${fields.map(([key, field]) => `${JSON.stringify(key)}=${inlineToml(field)}`).join(",")}}`;
}
