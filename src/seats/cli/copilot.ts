import { join } from "node:path";
import { z } from "zod";
import { failure } from "../failure-words.ts";
import type { Usage } from "../seat.ts";
import { answerAmong, eventsIn, vendorFailure } from "./events.ts";
import { filesIn, inHome, pick, readSettings, textSetting } from "./settings-file.ts";
import { names, option, type Vendor } from "./vendor.ts";

const UserSettings = z.looseObject({ model: textSetting });

/** What finds the model and the endpoint. */
const carried = names(
  "model effortLevel contextTier autoTier copilotUrl proxyUrl proxyKerberosServicePrincipal",
  "storeTokenPlaintext",
);
/** Its `config.json` holds the login, beside plugins and, in older releases, hooks. */
const LOGIN_FIELD = /logged_?in|tokens$|account/i;

const statusCode = z.number().optional();
const Event = z.discriminatedUnion("type", [
  z.object({ type: z.literal("assistant.message"), data: z.object({ content: z.string() }) }),
  z.object({
    type: z.literal("tool.execution_start"),
    data: z.object({
      toolCallId: z.string().optional(),
      toolName: z.string().optional(),
      arguments: z.unknown(),
    }),
  }),
  z.object({
    type: z.literal("tool.execution_complete"),
    data: z.object({ toolCallId: z.string(), error: z.object({ message: z.string() }).optional() }),
  }),
  z.object({
    type: z.literal("model.call_failure"),
    data: z.object({ errorMessage: z.string(), statusCode }),
  }),
  z.object({
    type: z.literal("session.error"),
    data: z.object({ message: z.string(), statusCode }),
  }),
  z.object({ type: z.literal("session.warning"), data: z.object({ warningType: z.string() }) }),
  z.object({ type: z.literal("result") }),
]);

const Tokens = z.object({
  inputTokens: z.number(),
  outputTokens: z.number(),
  cacheReadTokens: z.number(),
});
const UsageReport = z.object({
  totalNanoAiu: z.number().catch(0),
  modelMetrics: z.record(z.string(), z.object({ usage: Tokens })),
});

const [CREDITS_PER_USD, LEAST_CREDITS] = [100, 30];

/** The search tool is `rg` for some models. */
const readTools = names("view grep rg glob");

export const copilot: Vendor = {
  npmPackage: "@github/copilot",
  provider: "GitHub",
  billing: "your Copilot plan",
  fence: "only tools that read, confined to the snapshot",
  login: "Run `copilot login` or set COPILOT_GITHUB_TOKEN",
  variables: names(
    // A GitHub token is the login itself: it bills the plan.
    "COPILOT_HOME COPILOT_GITHUB_TOKEN GH_HOST COPILOT_GH_HOST GH_CONFIG_DIR",
    "COPILOT_OFFLINE COPILOT_PROVIDER*",
  ),
  keys: names(
    "COPILOT_PROVIDER_API_KEY COPILOT_PROVIDER_API_KEY_COMMAND",
    "COPILOT_PROVIDER_BEARER_TOKEN COPILOT_PROVIDER_HEADERS",
  ),
  costLimit: "credits",
  leastUsd: LEAST_CREDITS / CREDITS_PER_USD,

  settings(env) {
    const home = env.COPILOT_HOME || inHome(env, ".copilot");
    const state = readSettings(join(home, "config.json"), UserSettings);
    const own = { ...state, ...readSettings(join(home, "settings.json"), UserSettings) };
    const login = Object.keys(state).filter((field) => LOGIN_FIELD.test(field));
    const endpoint = env.COPILOT_PROVIDER_BASE_URL;
    const billing = endpoint ? "as your own provider bills" : undefined;
    return {
      model: env.COPILOT_MODEL || own.model,
      endpoint,
      billing,
      carried: pick(own, [...carried, ...login]),
      lent: filesIn(home, ["providers.json"]),
    };
  },

  invoke({ prompt, reads, model, effort, maxUsd, settings, folder, home }) {
    const credits = maxUsd && Math.max(LEAST_CREDITS, Math.floor(maxUsd * CREDITS_PER_USD));
    const log = join(folder, "usage.json");
    return {
      args: [
        ...["--output-format", "json", "--usage-output-file", log],
        // No tool is called "none".
        `--available-tools=${reads ? readTools.join() : "none"}`,
        ...["--disallow-temp-dir", "--no-custom-instructions", "--disable-builtin-mcps"],
        ...["--no-ask-user", "--no-auto-update", "--no-remote-export"],
        ...option("--model", model),
        ...option("--reasoning-effort", effort),
        ...option("--max-ai-credits", credits?.toString()),
      ],
      input: prompt,
      env: { COPILOT_HOME: home },
      files: { [join(home, "config.json")]: JSON.stringify(settings.carried ?? {}) },
      log,
    };
  },

  watch(line) {
    const [event] = eventsIn(line, Event);
    if (event?.type === "tool.execution_start")
      return { kind: "tool", input: event.data.arguments };
    if (event?.type !== "model.call_failure") return undefined;
    return vendorFailure(event.data.errorMessage, event.data.statusCode);
  },

  parse({ stdout, log }) {
    const events = eventsIn(stdout, Event);
    if (!events.some(({ type }) => type === "result")) return undefined;
    const usage = usageIn(log);
    const last = events.findLast(
      ({ type }) => type === "assistant.message" || type === "session.error",
    );
    if (last?.type === "session.error") {
      return { ...vendorFailure(last.data.message, last.data.statusCode), usage };
    }
    // Its events name the model asked for, not the one that answered.
    const said = events.flatMap((event) =>
      event.type === "assistant.message" ? [event.data.content] : [],
    );
    const isAtLimit = events.some(
      (event) => event.type === "session.warning" && event.data.warningType === "session_limits",
    );
    const wantedMore =
      events.findLast(({ type }) => /^(?:tool|assistant)\./.test(type))?.type !==
      "assistant.message";
    if (isAtLimit && wantedMore) return { ...failure("budget"), usage };
    return { kind: "answer", text: answerAmong(said), usage };
  },

  reads({ stdout }) {
    const events = eventsIn(stdout, Event);
    const calls = events.flatMap((e) => (e.type === "tool.execution_start" ? [e.data] : []));
    return events.flatMap((event) => {
      if (event.type !== "tool.execution_complete") return [];
      const call = calls.find(({ toolCallId }) => toolCallId === event.data.toolCallId);
      const isRead = readTools.includes(call?.toolName ?? "");
      return isRead ? [{ input: call?.arguments, error: event.data.error?.message }] : [];
    });
  },
};

function usageIn(log: string): Usage | undefined {
  const { totalNanoAiu = 0, modelMetrics = {} } = eventsIn(log, UsageReport)[0] ?? {};
  const models = Object.values(modelMetrics);
  const sum = (field: keyof z.infer<typeof Tokens>) =>
    models.reduce((total, { usage }) => total + usage[field], 0);
  if (models.length === 0) return undefined;
  return {
    inputTokens: sum("inputTokens"),
    cachedTokens: sum("cacheReadTokens"),
    outputTokens: sum("outputTokens"),
    usd: totalNanoAiu / 1e9 / CREDITS_PER_USD || undefined,
  };
}
