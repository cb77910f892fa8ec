import { join } from "node:path";
import { z } from "zod";
import { eventsIn, mainModel, vendorFailure } from "./events.ts";
import { readsIn, replyIn } from "./messages-stream.ts";
import { filesIn, inHome, pick, readSettings, setting, textSetting } from "./settings-file.ts";
import { names, option, START_FOLDER, type Vendor } from "./vendor.ts";

const UserSettings = z.looseObject({
  model: setting(z.looseObject({ name: textSetting })),
  security: setting(z.object({ auth: z.unknown().optional() })),
  modelProviders: z.unknown().optional(),
});

/** What finds the model and the login, or keeps the user's privacy. */
const carried = names("$version model modelProviders providerProtocol security env proxy privacy");

const Served = z.object({
  stats: z.object({
    models: z.record(z.string(), z.object({ tokens: z.object({ candidates: z.number() }) })),
  }),
});

const readTools = ["read_file", "grep_search", "glob", "list_directory"];

/** Safe mode ignores a list of allowed tools, so the others are named. */
const otherTools = names(
  "write_file edit notebook_edit run_shell_command monitor web_fetch web_search save_memory",
  "agent list_agents send_message skill tool_call tool_search read_mcp_resource zoom_image",
  "enter_worktree exit_worktree record_artifact report_findings task_stop get_goal update_goal",
  "cron_create cron_list cron_delete loop_wakeup",
  // Its tools may read the skills that agents share, whatever its own home.
  "Read(~/.agents/**)",
);

export const qwen: Vendor = {
  npmPackage: "@qwen-code/qwen-code",
  provider: "the provider set in Qwen Code",
  billing: "the plan or key set in Qwen Code",
  fence: "only tools that read, confined to the snapshot",
  login: "Run `qwen` and choose a provider with /auth",
  variables: names(
    "QWEN_HOME QWEN_CODE_SYSTEM_SETTINGS_PATH QWEN_DEFAULT_AUTH_TYPE QWEN_MODEL",
    "OPENAI_BASE_URL OPENAI_MODEL ANTHROPIC_BASE_URL ANTHROPIC_MODEL GEMINI_MODEL GOOGLE_*",
  ),
  keys: ["OPENAI_API_KEY", "DASHSCOPE_API_KEY", "BAILIAN_CODING_PLAN_API_KEY"],
  inlinesPaths: true,
  startsOutside: true,
  patience: 5,

  settings(env) {
    const home = env.QWEN_HOME || inHome(env, ".qwen");
    const own = readSettings(join(home, "settings.json"), UserSettings);
    const references = JSON.stringify(own.modelProviders ?? {}).matchAll(/"envKey":"(\w+)"/g);
    return {
      model: own.model?.name ?? env.OPENAI_MODEL,
      endpoint: env.OPENAI_BASE_URL,
      keys: [...references].flatMap(([, name]) => name ?? []),
      carried: pick(own, carried),
      lent: filesIn(home, [".env", "oauth_creds.json", "installation_id"]),
    };
  },

  invoke({ prompt, snapshot, reads, model, effort, settings, folder, home }) {
    // Only the outer of its two loops of retries is logged, so the inner one is turned off.
    const own = { model: { reasoningEffort: effort, generationConfig: { maxRetries: 0 } } };
    return {
      args: [
        // The streaming format does not name the model that answered.
        ...["--output-format", "json", "--chat-recording=false"],
        ...["--safe-mode", "--approval-mode", "default"],
        ...["--exclude-tools", [...otherTools, ...(reads ? [] : readTools)].join(",")],
        ...(reads ? ["--include-directories", snapshot] : []),
        ...option("--model", model),
      ],
      input: prompt,
      files: {
        [join(home, "settings.json")]: JSON.stringify(settings.carried ?? {}),
        [join(folder, START_FOLDER, ".qwen", "settings.json")]: JSON.stringify(own),
      },
      env: {
        QWEN_HOME: home,
        // It waits out a quota in silence, except in its log.
        QWEN_DEBUG_LOG_FILE: "1",
        QWEN_RUNTIME_DIR: folder,
        // A container would outlive the deadline, and where none can start it never ends.
        QWEN_SANDBOX: "false",
      },
      log: join(folder, "debug", "latest"),
    };
  },

  watch(line, stream) {
    const [, status, words] = (stream === "log" && /^\} Error: ([45]\d\d) (.*)/.exec(line)) || [];
    return words ? vendorFailure(words, Number(status)) : undefined;
  },

  parse({ stdout }) {
    const reply = replyIn(stdout);
    if (reply?.kind !== "answer") return reply;
    const models = Object.entries(eventsIn(stdout, Served).at(-1)?.stats.models ?? {});
    const { usage } = reply;
    return {
      ...reply,
      model: mainModel(models.map(([name, { tokens }]) => [name, tokens.candidates])),
      // Unlike Claude Code's, its input count already includes the cached tokens.
      usage: usage && { ...usage, inputTokens: usage.inputTokens - (usage.cachedTokens ?? 0) },
    };
  },

  reads: ({ stdout }) => readsIn(stdout, readTools),
};
