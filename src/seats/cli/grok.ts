import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { z } from "zod";
import { eventsIn, mainModel, vendorFailure } from "./events.ts";
import { replyIn, toolCallIn } from "./messages-stream.ts";
import { inHome, readSettings, setting, textSetting } from "./settings-file.ts";
import { inlineSchema, names, option, type Vendor } from "./vendor.ts";

const Config = z.object({
  models: setting(z.object({ default: textSetting })),
  model: setting(
    z.record(z.string(), z.object({ env_key: setting(z.string().or(z.array(z.string()))) })),
  ),
});
const Served = z.object({
  modelUsage: z.record(z.string(), z.object({ outputTokens: z.number() })),
});

const readTools = "read_file,grep,list_dir";
const mcpTools = "search_tool,use_tool";

/** Grok also loads what the user has set up for Claude Code and Cursor. */
const borrowed = ["CLAUDE", "CURSOR"].flatMap((owner) =>
  ["HOOKS", "MCPS", "SKILLS", "RULES", "AGENTS"].map((part) => `GROK_${owner}_${part}_ENABLED`),
);

const env = {
  ...Object.fromEntries(borrowed.map((name) => [name, "0"])),
  GROK_MEMORY: "0",
  GROK_DISABLE_AUTOUPDATER: "1",
  // The summary sends the whole conversation a second time.
  GROK_TURN_SUMMARY: "0",
  GROK_MAX_RETRIES: "4",
  GROK_TURN_TRANSIENT_RETRY: "0",
  // It waits out a quota in silence, except in its log.
  RUST_LOG: "error",
};

export const grok: Vendor = {
  npmPackage: "@xai-official/grok",
  provider: "xAI",
  billing: "your Grok login",
  fence: "only tools that read; they can read outside the snapshot",
  login: "Run `grok login`",
  variables: names(
    "GROK_HOME GROK_AUTH_PATH GROK_AUTH_PROVIDER_COMMAND GROK_AUTH_TOKEN_TTL",
    "GROK_OIDC_ISSUER GROK_OIDC_CLIENT_ID GROK_SANDBOX",
    "GROK_TELEMETRY_ENABLED GROK_TELEMETRY_MIXPANEL_ENABLED GROK_TELEMETRY_TRACE_UPLOAD",
    "GROK_MODELS_BASE_URL GROK_MODELS_LIST_URL GROK_XAI_API_BASE_URL GROK_CLI_CHAT_PROXY_BASE_URL",
  ),
  keys: ["XAI_API_KEY", "GROK_CODE_XAI_API_KEY", "GROK_DEPLOYMENT_KEY"],
  inlinesPaths: true,

  settings(env) {
    const path = join(env.GROK_HOME || inHome(env, ".grok"), "config.toml");
    const { models, model: custom = {} } = readSettings(path, Config);
    return {
      model: env.GROK_DEFAULT_MODEL || models?.default,
      endpoint: env.GROK_MODELS_BASE_URL,
      keys: Object.values(custom).flatMap(({ env_key }) => env_key ?? []),
    };
  },

  invoke({ prompt, schema, reads, model, effort, folder }) {
    const promptFile = join(folder, "prompt.txt");
    return {
      args: [
        // Without `--verbatim`, a prompt is cut at 100 KB.
        ...["--prompt-file", promptFile, "--verbatim"],
        ...["--output-format", "streaming-messages-json"],
        ...["--permission-mode", "dontAsk", "--no-subagents", "--disable-web-search"],
        // An empty `--tools` would allow them all.
        ...["--tools", readTools],
        ...["--disallowed-tools", reads ? mcpTools : `${mcpTools},${readTools}`],
        ...["Edit", "Write", "Bash", "MCPTool"].flatMap((rule) => ["--deny", rule]),
        ...option("--model", model),
        ...option("--reasoning-effort", effort),
        ...option("--json-schema", inlineSchema(schema)),
      ],
      env,
      files: { [promptFile]: prompt },
    };
  },

  watch(line, stream) {
    if (stream === "stdout") return toolCallIn(line);
    const logged = /API error status=429.*? error_message=(.*?) body_preview=/;
    const words = logged.exec(stripVTControlCharacters(line))?.[1];
    return words ? vendorFailure(words, 429) : undefined;
  },

  parse({ stdout }) {
    const reply = replyIn(stdout);
    if (reply?.kind !== "answer") return reply;
    const models = Object.entries(eventsIn(stdout, Served).at(-1)?.modelUsage ?? {});
    return { ...reply, model: mainModel(models.map(([name, use]) => [name, use.outputTokens])) };
  },

  status: {
    args: ["models"],
    isLoggedIn: ({ code, stdout }) => (code === 0 ? !/not authenticated/i.test(stdout) : undefined),
  },
};
