import { dirname, join } from "node:path";
import { z } from "zod";
import { sumOf } from "../cost.ts";
import { failure } from "../failure-words.ts";
import type { Usage } from "../seat.ts";
import { answerAmong, eventsIn, vendorFailure } from "./events.ts";
import { opencodeSettings } from "./opencode-settings.ts";
import { names, option, type Vendor } from "./vendor.ts";

const readTools = names("read grep glob");

/** What opencode would otherwise download into every new folder of settings. */
const PLUGIN_KIT = { packages: { "": { dependencies: { "@opencode-ai/plugin": "*" } } } };

const Step = z.object({
  reason: z.string(),
  cost: z.number().default(0),
  tokens: z.object({
    input: z.number(),
    output: z.number(),
    reasoning: z.number().default(0),
    cache: z.object({ read: z.number(), write: z.number() }),
  }),
});
type Step = z.infer<typeof Step>;

const Event = z.discriminatedUnion("type", [
  z.object({ type: z.literal("text"), part: z.object({ text: z.string() }) }),
  z.object({
    type: z.literal("tool_use"),
    part: z.object({
      tool: z.string().optional(),
      state: z.object({ input: z.unknown(), error: z.string().optional() }),
    }),
  }),
  z.object({ type: z.literal("step_finish"), part: Step }),
  z.object({
    type: z.literal("error"),
    error: z.object({
      name: z.string(),
      data: z
        .object({ message: z.string().optional(), statusCode: z.number().optional() })
        .optional(),
    }),
  }),
]);

export const opencode: Vendor = {
  npmPackage: "opencode-ai",
  provider: "the provider set in opencode",
  billing: "your opencode login for that provider",
  fence: "an agent that may only read, confined to the snapshot",
  login: "Run `opencode auth login`",
  variables: names(
    "OPENCODE_DISABLE_MODELS_FETCH OPENCODE_MODELS_* AWS_* AZURE_* GOOGLE_* VERTEX_* *_BASE_URL",
  ),
  keys: names(
    "ANTHROPIC_API_KEY OPENAI_API_KEY GEMINI_API_KEY GOOGLE_GENERATIVE_AI_API_KEY XAI_API_KEY",
    "OPENCODE_API_KEY OPENROUTER_API_KEY AZURE_API_KEY DEEPSEEK_API_KEY MISTRAL_API_KEY",
    "GROQ_API_KEY MOONSHOT_API_KEY ZHIPU_API_KEY DASHSCOPE_API_KEY",
    "AWS_ACCESS_KEY_ID AWS_SECRET_ACCESS_KEY AWS_SESSION_TOKEN AWS_BEARER_TOKEN_BEDROCK",
  ),
  startsOutside: true,
  patience: 4,
  costLimit: "usage",

  settings: opencodeSettings,

  invoke({ prompt, snapshot, reads, model, effort, settings, home }) {
    const reading = {
      ...Object.fromEntries(readTools.map((tool) => [tool, "allow"])),
      external_directory: { "*": "deny", [join(snapshot, "*")]: "allow" },
    };
    // An agent of its own, since an agent's rules outrank whatever the user allows in general.
    const tribunal = { mode: "primary", permission: { "*": "deny", ...(reads ? reading : {}) } };
    const config = { agent: { tribunal }, share: "disabled", snapshot: false, lsp: false };
    const configs = join(home, "config", "opencode");
    return {
      args: [
        ...["run", "--format", "json", "--pure", "--agent", "tribunal", "--title", "Tribunal"],
        // It waits out a quota in silence, except in its log.
        ...["--print-logs", "--log-level", "ERROR"],
        ...option("--model", model),
        ...option("--variant", effort),
      ],
      input: prompt,
      files: {
        [join(configs, "opencode.json")]: JSON.stringify(settings.carried ?? {}),
        [join(configs, "package-lock.json")]: JSON.stringify(PLUGIN_KIT),
        [join(configs, "node_modules", ".keep")]: "",
      },
      env: {
        XDG_CONFIG_HOME: dirname(configs),
        XDG_DATA_HOME: join(home, "data"),
        // Where it looks for `.opencode` and `.agents`.
        OPENCODE_TEST_HOME: home,
        OPENCODE_CONFIG_CONTENT: JSON.stringify(config),
        OPENCODE_DISABLE_PROJECT_CONFIG: "1",
        OPENCODE_DISABLE_CLAUDE_CODE: "1",
        OPENCODE_DISABLE_AUTOUPDATE: "1",
      },
    };
  },

  watch(line, stream) {
    if (stream === "stderr") {
      const words =
        /message="stream error".* small=false .*?error\.error="(?:\w+: )?(.*?)"(?: |$)/.exec(
          line,
        )?.[1];
      return words ? vendorFailure(words) : undefined;
    }
    const [event] = eventsIn(line, Event);
    if (event?.type === "tool_use") return { kind: "tool", input: event.part.state.input };
    if (event?.type !== "step_finish") return undefined;
    if (event.part.reason === "tool-calls") return { kind: "tool", usage: usageOf(event.part) };
    // After a stream that just ends, it asks again at once, for ever.
    return /^(?:unknown|other)$/.test(event.part.reason)
      ? failure("truncated", "the stream ended without a finish reason.")
      : undefined;
  },

  parse({ stdout }) {
    const events = eventsIn(stdout, Event);
    const last = events.at(-1);
    if (last?.type === "error") {
      const { name, data } = last.error;
      const words = data?.message ?? name;
      return name === "ProviderAuthError"
        ? failure("auth", words)
        : vendorFailure(words, data?.statusCode);
    }

    const steps = events.flatMap((event) => (event.type === "step_finish" ? [event.part] : []));
    const reason = steps.at(-1)?.reason;
    if (!reason) return undefined;
    const usage = sumOf(steps.map(usageOf));
    if (reason === "length")
      return { ...failure("truncated", "the model reached its token limit."), usage };
    if (reason === "content-filter")
      return { ...failure("refused", "a content filter stopped it."), usage };
    const said = events.flatMap((event) => (event.type === "text" ? [event.part.text] : []));
    return { kind: "answer", text: answerAmong(said), usage };
  },

  reads: ({ stdout }) =>
    eventsIn(stdout, Event).flatMap((event) =>
      event.type === "tool_use" && readTools.includes(event.part.tool ?? "")
        ? event.part.state
        : [],
    ),
};

function usageOf({ tokens, cost }: Step): Usage {
  return {
    inputTokens: tokens.input + tokens.cache.read + tokens.cache.write,
    cachedTokens: tokens.cache.read,
    cacheWriteTokens: tokens.cache.write,
    outputTokens: tokens.output + tokens.reasoning,
    // A model with no known price costs 0.
    usd: cost || undefined,
  };
}
