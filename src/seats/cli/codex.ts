import { join } from "node:path";
import { z } from "zod";
import { commandAsRead, confineCodex, tempOf } from "./codex-sandbox.ts";
import { codexSettings } from "./codex-settings.ts";
import { answerAmong, eventsIn, vendorFailure } from "./events.ts";
import { names, option, type Sign, type Vendor } from "./vendor.ts";

const Event = z.discriminatedUnion("type", [
  z.object({ type: z.literal("item.started"), item: z.object({ command: z.string() }) }),
  z.object({
    type: z.literal("item.completed"),
    item: z.object({
      type: z.string(),
      text: z.string().default(""),
      message: z.string().default(""),
      aggregated_output: z.string().default(""),
      exit_code: z.number().nullish(),
    }),
  }),
  z.object({ type: z.literal("error"), message: z.string() }),
  z.object({ type: z.literal("turn.failed"), error: z.object({ message: z.string() }) }),
  z.object({
    type: z.literal("turn.completed"),
    usage: z.object({
      input_tokens: z.number(),
      cached_input_tokens: z.number().optional(),
      cache_write_input_tokens: z.number().optional(),
      output_tokens: z.number(),
    }),
  }),
]);

const shellVariables = names("PATH PATHEXT SYSTEMROOT COMSPEC LANG LC_* TRIBUNAL_SEAT");

const fence = [
  ...["--ignore-user-config", "--ignore-rules"],
  ...[
    'approval_policy="never"',
    'web_search="disabled"',
    "project_doc_max_bytes=0",
    "skills.include_instructions=false",
    "agents.enabled=false",
    // The model's shell gets no key, and runs no profile of the user's.
    `shell_environment_policy.include_only=${JSON.stringify(shellVariables)}`,
    "allow_login_shell=false",
  ].flatMap((setting) => ["-c", setting]),
  // Apps and plugins act on the user's accounts, beyond the reach of the sandbox.
  ...["apps", "plugins", "hooks", "shell_snapshot"].flatMap((feature) => ["--disable", feature]),
];

/** Only its log shows a command that the sandbox refused, and the tokens of a single request. */
const LOG_REFUSALS = "codex_sandboxing::violation=warn";
const LOG_TOKENS = "codex_otel.trace_safe[{input_token_count}]=info";

export const codex: Vendor = {
  npmPackage: "@openai/codex",
  provider: "OpenAI",
  billing: "your Codex login",
  fence: "Codex's sandbox, read-only and confined to the snapshot",
  login: "Run `codex login`",
  variables: names(
    // An access token is the login itself: it bills the plan.
    "CODEX_HOME CODEX_ACCESS_TOKEN CODEX_CA_CERTIFICATE CODEX_*_URL_OVERRIDE CODEX_OSS_*",
    "OPENAI_ORGANIZATION OPENAI_PROJECT AWS_*",
  ),
  keys: ["CODEX_API_KEY"],
  costLimit: "usage",

  settings: codexSettings,
  confine: confineCodex,

  invoke({ prompt, schema, reads, model, effort, maxUsd, settings, folder, home }) {
    const schemaFile = join(folder, "schema.json");
    return {
      args: [
        ...["exec", "--json", "--ephemeral", "--skip-git-repo-check", ...fence],
        ...["--disable", "unbounded_connection_retries"],
        ...(reads ? [] : ["--disable", "shell_tool", "--disable", "view_image"]),
        ...option("--model", model),
        ...option("-c", effort && `model_reasoning_effort=${JSON.stringify(effort)}`),
        ...["--output-schema", schemaFile, "-"],
      ],
      input: prompt,
      files: { [schemaFile]: schema },
      env: {
        ...(settings.lent && { CODEX_HOME: home }),
        CODEX_SQLITE_HOME: home,
        RUST_LOG: ["error", LOG_REFUSALS, ...(maxUsd ? [LOG_TOKENS] : [])].join(),
        TMPDIR: tempOf(home),
      },
    };
  },

  watch(line, stream) {
    if (stream === "stderr") return tokensIn(line);
    const [event] = eventsIn(line, Event);
    if (event?.type === "item.started") return { kind: "tool", input: event.item };
    if (event?.type === "item.completed" && event.item.type === "command_execution")
      return { kind: "tool" };
    // Where WebSockets are turned away, Codex still has HTTPS to try.
    if (event?.type !== "error" || /url: wss?:/.test(event.message)) return undefined;
    return vendorFailure(event.message.replace(/^Reconnecting[^(]*\((.*)\)$/s, "$1"));
  },

  parse({ stdout }) {
    const events = eventsIn(stdout, Event);
    const end = events.findLast(({ type }) => type.startsWith("turn."));
    if (end?.type === "turn.failed") return vendorFailure(end.error.message);
    if (end?.type !== "turn.completed") return undefined;

    const items = events.flatMap((event) => (event.type === "item.completed" ? [event.item] : []));
    const said = items.filter(({ type }) => type === "agent_message").map(({ text }) => text);
    // Codex names the model only when it is not the one asked for.
    const reroutes = items.flatMap(
      ({ message }) => /^model rerouted: \S+ -> (\S+)/.exec(message)?.[1] ?? [],
    );
    const { input_tokens, cached_input_tokens, cache_write_input_tokens, output_tokens } =
      end.usage;
    return {
      kind: "answer",
      text: answerAmong(said),
      model: reroutes.at(-1),
      usage: {
        inputTokens: input_tokens,
        cachedTokens: cached_input_tokens,
        cacheWriteTokens: cache_write_input_tokens,
        outputTokens: output_tokens,
      },
    };
  },

  successor: (words) => (/with a ChatGPT account/.test(words) ? "gpt-6-sol" : undefined),

  reads({ stdout, stderr }) {
    const commands = eventsIn(stdout, Event).flatMap((event) =>
      event.type === "item.completed" && event.item.type === "command_execution"
        ? commandAsRead(event.item.exit_code, event.item.aggregated_output)
        : [],
    );
    const wasDenied = stderr.includes("recorded sandbox violation");
    return wasDenied ? [{ error: "its sandbox refused every command." }, ...commands] : commands;
  },

  status: {
    args: ["login", "status"],
    isLoggedIn: ({ code, stderr }) =>
      code === 0 || (/not logged in/i.test(stderr) ? false : undefined),
  },
};

function tokensIn(line: string): Sign | undefined {
  const [inputTokens, cachedTokens, outputTokens = 0] = ["input", "cached", "output"].map((name) =>
    Number(new RegExp(` ${name}_token_count=(\\d+)`).exec(line)?.[1] ?? 0),
  );
  return inputTokens
    ? { kind: "usage", usage: { inputTokens, cachedTokens, outputTokens } }
    : undefined;
}
