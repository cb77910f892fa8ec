import { basename, join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { stringify as toToml } from "smol-toml";
import { z } from "zod";
import { eventsIn, mainModel, vendorFailure } from "./events.ts";
import { confineGrok } from "./grok-sandbox.ts";
import { grokSettings } from "./grok-settings.ts";
import { readsIn, replyIn, toolCallIn } from "./messages-stream.ts";
import { inlineSchema, names, option, type Vendor } from "./vendor.ts";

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
  fence: "only tools that read, in a sandbox that shows them the snapshot",
  login: "Run `grok login`",
  variables: names(
    "GROK_HOME GROK_AUTH GROK_AUTH_* GROK_OIDC_* GROK_OAUTH* GROK_FORCE_LOGIN_* GROK_TELEMETRY_*",
    "GROK_*_URL GROK_EXTRA_CA_BUNDLE GROK_DISABLE_API_KEY_AUTH",
  ),
  keys: ["XAI_API_KEY", "GROK_CODE_XAI_API_KEY", "GROK_DEPLOYMENT_KEY"],
  inlinesPaths: true,
  costLimit: "usage",

  settings: grokSettings,
  confine: confineGrok,

  invoke({ prompt, schema, reads, model, effort, settings, folder, home }) {
    const promptFile = join(folder, "prompt.txt");
    // The sandbox must hold its login and its settings, which are not for the model. Its tools
    // trim a path after these rules have seen it, so they match wherever the name stands.
    const own = [`${basename(folder)}*`, `${basename(folder)}/**`, "proc/**/environ*"].map(
      (name) => `Read(**/${name})`,
    );
    return {
      args: [
        // Without `--verbatim`, a prompt is cut at 100 KB.
        ...["--prompt-file", promptFile, "--verbatim"],
        ...["--output-format", "streaming-messages-json"],
        ...["--permission-mode", "dontAsk", "--no-subagents", "--disable-web-search"],
        // An empty `--tools` would allow them all.
        ...["--tools", readTools],
        ...["--disallowed-tools", reads ? mcpTools : `${mcpTools},${readTools}`],
        ...["Edit", "Write", "Bash", "MCPTool", ...own].flatMap((rule) => ["--deny", rule]),
        ...option("--model", model),
        ...option("--reasoning-effort", effort),
        // Held to a schema, it answers at once, without reading.
        ...option("--json-schema", reads ? undefined : inlineSchema(schema)),
      ],
      env: { ...env, GROK_HOME: home, TMPDIR: folder },
      files: { [promptFile]: prompt, [join(home, "config.toml")]: toToml(settings.carried ?? {}) },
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

  reads: ({ stdout }) => readsIn(stdout, readTools.split(","), /"exit_code":2\b/),

  status: {
    args: ["models"],
    isLoggedIn: ({ code, stdout }) => (code === 0 ? !/not authenticated/i.test(stdout) : undefined),
  },
};
