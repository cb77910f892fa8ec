import { join } from "node:path";
import { z } from "zod";
import { failure } from "../failure-words.ts";
import type { Usage } from "../seat.ts";
import { answerAmong, eventsIn, vendorFailure } from "./events.ts";
import { inHome, readSettings, textSetting } from "./settings-file.ts";
import { names, option, type Vendor } from "./vendor.ts";

const Config = z.object({ model: textSetting, provider: z.unknown().optional() });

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
    part: z.object({ state: z.object({ input: z.unknown() }) }),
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
    "OPENCODE_CONFIG OPENCODE_CONFIG_DIR OPENCODE_DISABLE_MODELS_FETCH",
    "AWS_PROFILE AWS_REGION GOOGLE_CLOUD_PROJECT GOOGLE_APPLICATION_CREDENTIALS AZURE_RESOURCE_NAME",
  ),
  keys: names(
    "ANTHROPIC_API_KEY OPENAI_API_KEY GEMINI_API_KEY GOOGLE_GENERATIVE_AI_API_KEY XAI_API_KEY",
    "OPENCODE_API_KEY OPENROUTER_API_KEY AZURE_API_KEY DEEPSEEK_API_KEY MISTRAL_API_KEY",
    "GROQ_API_KEY MOONSHOT_API_KEY ZHIPU_API_KEY DASHSCOPE_API_KEY",
  ),
  startsOutside: true,
  patience: 4,

  settings(env) {
    const folder = join(env.XDG_CONFIG_HOME || inHome(env, ".config"), "opencode");
    const paths = [
      join(folder, "opencode.json"),
      join(folder, "opencode.jsonc"),
      env.OPENCODE_CONFIG,
    ];
    const configs = paths.flatMap((path) => (path ? [readSettings(path, Config)] : []));
    const references = JSON.stringify(configs).matchAll(/\{env:(\w+)\}/g);
    return {
      model: configs.findLast(({ model }) => model)?.model,
      keys: [...references].flatMap(([, name]) => name ?? []),
    };
  },

  invoke({ prompt, snapshot, reads, model, effort }) {
    const reading = {
      read: "allow",
      grep: "allow",
      glob: "allow",
      external_directory: { "*": "deny", [join(snapshot, "*")]: "allow" },
    };
    // An agent of its own, since an agent's rules outrank whatever the user allows in general.
    const tribunal = { mode: "primary", permission: { "*": "deny", ...(reads ? reading : {}) } };
    const config = { agent: { tribunal }, share: "disabled", snapshot: false, lsp: false };
    return {
      args: [
        ...["run", "--format", "json", "--pure", "--agent", "tribunal", "--title", "Tribunal"],
        // It waits out a quota in silence, except in its log.
        ...["--print-logs", "--log-level", "ERROR"],
        ...option("--model", model),
        ...option("--variant", effort),
      ],
      input: prompt,
      env: {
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
    // After a stream that just ends, it asks again at once, for ever.
    const isUnfinished =
      event?.type === "step_finish" && /^(?:unknown|other)$/.test(event.part.reason);
    return isUnfinished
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
    const usage = usageOf(steps);
    if (reason === "length")
      return { ...failure("truncated", "the model reached its token limit."), usage };
    if (reason === "content-filter")
      return { ...failure("refused", "a content filter stopped it."), usage };
    const said = events.flatMap((event) => (event.type === "text" ? [event.part.text] : []));
    return { kind: "answer", text: answerAmong(said), usage };
  },
};

function usageOf(steps: Step[]): Usage {
  const sum = (count: (step: Step) => number) =>
    steps.reduce((total, step) => total + count(step), 0);
  return {
    inputTokens: sum(({ tokens }) => tokens.input + tokens.cache.read + tokens.cache.write),
    cachedTokens: sum(({ tokens }) => tokens.cache.read),
    outputTokens: sum(({ tokens }) => tokens.output + tokens.reasoning),
    // A model with no known price costs 0.
    usd: sum(({ cost }) => cost) || undefined,
  };
}
