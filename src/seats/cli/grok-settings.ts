import { join } from "node:path";
import { z } from "zod";
import { filesIn, inHome, pick, readSettings, setting, textSetting } from "./settings-file.ts";
import { names, type Settings } from "./vendor.ts";

const helper = { auth_provider_command: textSetting };
const Config = z.looseObject({
  models: setting(z.looseObject({ default: textSetting })),
  model: setting(
    z.record(z.string(), z.looseObject({ env_key: setting(z.string().or(z.array(z.string()))) })),
  ),
  endpoints: setting(z.looseObject({ models_base_url: textSetting })),
  auth: setting(z.looseObject(helper)),
  grok_com_config: setting(z.looseObject(helper)),
});

/** What finds the model and the login, or keeps the user's privacy. */
const carried = names(
  "models model model_providers endpoints auth auth_provider grok_com_config",
  "features telemetry privacy",
);

/** What an organisation lays down for its members. */
const policies = names(
  "managed_config.toml managed_config.sig.json managed_config_cache.json requirements.toml",
);

const helperGap = {
  why: "It logs in with a command of yours, which cannot run in a sandbox without your files.",
  fix: "Use `grok login` instead.",
};

export const grokHome = (env: NodeJS.ProcessEnv) => env.GROK_HOME || inHome(env, ".grok");

export const grokLogin = (env: NodeJS.ProcessEnv) =>
  env.GROK_AUTH_PATH || join(grokHome(env), "auth.json");

export function grokSettings(env: NodeJS.ProcessEnv): Settings {
  const config = readSettings(join(grokHome(env), "config.toml"), Config);
  const { models, model: custom = {}, endpoints, auth, grok_com_config } = config;
  const hasHelper =
    env.GROK_AUTH_PROVIDER_COMMAND ||
    (auth ?? grok_com_config)?.auth_provider_command ||
    config.auth_provider;
  return {
    model: env.GROK_DEFAULT_MODEL || models?.default,
    endpoint: env.GROK_MODELS_BASE_URL || endpoints?.models_base_url,
    keys: Object.values(custom).flatMap(({ env_key }) => env_key ?? []),
    env: { GROK_AUTH_PATH: grokLogin(env) },
    carried: pick(config, carried),
    lent: filesIn(grokHome(env), policies),
    gap: hasHelper ? helperGap : undefined,
  };
}
