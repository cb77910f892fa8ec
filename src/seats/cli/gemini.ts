import { join } from "node:path";
import { z } from "zod";
import { failure } from "../failure-words.ts";
import { resetTime } from "../reset-time.ts";
import type { SeatFailure } from "../seat.ts";
import { answerAmong, eventsIn, mainModel, vendorFailure } from "./events.ts";
import { filesIn, inHome, pick, readSettings, setting, textSetting } from "./settings-file.ts";
import { names, option, type Vendor } from "./vendor.ts";

const UserSettings = z.looseObject({
  model: setting(z.looseObject({ name: textSetting })),
  security: setting(z.object({ auth: z.looseObject({ selectedType: textSetting }) })),
});

/** What finds the model and the login, or keeps the user's privacy. */
const carried = names("model modelConfigs security billing privacy");
const logins = [
  ".env",
  ...names(
    ".env oauth_creds.json gemini-credentials.json google_accounts.json installation_id",
  ).map((name) => `.gemini/${name}`),
];

/** The ways to sign in that bill by the token. Gemini CLI can keep such a key by itself. */
const payers = new Map([
  ["gemini-api-key", "the key set in Gemini CLI"],
  ["vertex-ai", "your Google Vertex AI account"],
]);

const Event = z.discriminatedUnion("type", [
  z.object({ type: z.literal("message"), role: z.literal("assistant"), content: z.string() }),
  z.object({
    type: z.literal("tool_use"),
    tool_id: z.string().optional(),
    tool_name: z.string().optional(),
    parameters: z.unknown(),
  }),
  z.object({
    type: z.literal("tool_result"),
    tool_id: z.string(),
    error: z.object({ message: z.string() }).optional(),
  }),
  z.object({ type: z.literal("error"), message: z.string() }),
  z.object({
    type: z.literal("result"),
    status: z.string(),
    error: z.object({ message: z.string() }).optional(),
    stats: z
      .object({
        input_tokens: z.number(),
        output_tokens: z.number(),
        cached: z.number().optional(),
        models: z.record(z.string(), z.object({ output_tokens: z.number() })).default({}),
      })
      .optional(),
  }),
]);
type Event = z.infer<typeof Event>;

const readTools = names("read_file list_directory glob grep_search");

// No approval mode is read-only: headless, the model can approve its own plan.
const denyAll = `[[rule]]
toolName = "*"
decision = "deny"
priority = 900
`;
const allowReading = `[[rule]]
toolName = ${JSON.stringify(readTools)}
decision = "allow"
priority = 950
`;

export const gemini: Vendor = {
  npmPackage: "@google/gemini-cli",
  provider: "Google",
  billing: "your Gemini CLI login",
  fence: "a policy that allows only tools that read, confined to the snapshot",
  login:
    "Run `gemini` and give it an API key from https://aistudio.google.com/apikey (it no longer serves personal Google accounts)",
  variables: names(
    "GEMINI_CLI_HOME GEMINI_FORCE_ENCRYPTED_FILE_STORAGE GEMINI_CLI_SYSTEM_SETTINGS_PATH",
    "GEMINI_CLI_CUSTOM_HEADERS GEMINI_CLI_USE_COMPUTE_ADC GEMINI_API_KEY_AUTH_MECHANISM",
    "GEMINI_FORCE_FILE_STORAGE GEMINI_DEFAULT_AUTH_TYPE GOOGLE_* CLOUDSDK_* CODE_ASSIST_*",
  ),
  keys: ["GEMINI_API_KEY", "GOOGLE_API_KEY"],
  inlinesPaths: true,
  startsOutside: true,
  patience: 4,

  settings(env) {
    const home = env.GEMINI_CLI_HOME || inHome(env);
    const own = readSettings(join(home, ".gemini", "settings.json"), UserSettings);
    const { model, security } = own;
    const payer = payers.get(security?.auth.selectedType ?? "");
    return {
      model: env.GEMINI_MODEL || model?.name,
      endpoint: env.GOOGLE_GEMINI_BASE_URL,
      billing: payer && `by the token, to ${payer}`,
      carried: pick(own, carried),
      lent: filesIn(home, logins),
    };
  },

  invoke({ prompt, snapshot, reads, model, settings, folder, home }) {
    const policy = join(folder, "policy.toml");
    return {
      args: [
        ...["--output-format", "stream-json", "--skip-trust", "--approval-mode", "default"],
        ...["--policy", policy, "--allowed-mcp-server-names", "none", "--extensions", "none"],
        ...(reads ? ["--include-directories", snapshot] : []),
        ...option("--model", model),
      ],
      input: prompt,
      env: {
        GEMINI_CLI_HOME: home,
        // It would wait for a sign-in, and leave the prompt behind in its error reports.
        NO_BROWSER: "true",
        TMPDIR: folder,
        // A `.env` could ask for orders of the user's, or a container that outlives the deadline.
        GEMINI_SYSTEM_MD: "false",
        GEMINI_SANDBOX: "false",
      },
      files: {
        [policy]: reads ? `${denyAll}\n${allowReading}` : denyAll,
        [join(home, ".gemini", "settings.json")]: JSON.stringify(settings.carried ?? {}),
      },
    };
  },

  watch(line, stream) {
    if (stream === "stderr") {
      const [, status, words] =
        /^Attempt \d+ failed(?: with status (\d+))?[.:]? (.*)/.exec(line) ?? [];
      return words ? vendorFailure(words, Number(status)) : undefined;
    }
    const [event] = eventsIn(line, Event);
    return event?.type === "tool_use" ? { kind: "tool", input: event.parameters } : undefined;
  },

  parse({ stdout, stderr }) {
    const events = eventsIn(stdout, Event);
    const result = events.findLast((event) => event.type === "result");
    if (!result) return startFailure(stderr);
    if (result.status !== "success") {
      const words = (result.error ?? events.findLast((event) => event.type === "error"))?.message;
      return startFailure(stderr) ?? withResetTime(vendorFailure(words ?? ""), stderr);
    }

    const { stats } = result;
    const models = Object.entries(stats?.models ?? {});
    return {
      kind: "answer",
      text: answerAmong(messagesIn(events)),
      model: mainModel(models.map(([name, { output_tokens }]) => [name, output_tokens])),
      usage: stats && {
        inputTokens: stats.input_tokens,
        cachedTokens: stats.cached,
        outputTokens: stats.output_tokens,
      },
    };
  },

  reads({ stdout }) {
    const events = eventsIn(stdout, Event);
    const calls = events.filter((event) => event.type === "tool_use");
    return events.flatMap((event) => {
      if (event.type !== "tool_result") return [];
      const call = calls.find(({ tool_id }) => tool_id === event.tool_id);
      const isRead = readTools.includes(call?.tool_name ?? "");
      return isRead ? [{ input: call?.parameters, error: event.error?.message }] : [];
    });
  },
};

/** Text comes in pieces, and a tool call ends a message. */
function messagesIn(events: Event[]): string[] {
  const messages = [""];
  for (const event of events) {
    if (event.type === "message") messages.push(`${messages.pop()}${event.content}`);
    if (event.type === "tool_use") messages.push("");
  }
  return messages.filter((text) => text.trim());
}

function startFailure(stderr: string): SeatFailure | undefined {
  const tier = /IneligibleTierError: (.*)/.exec(stderr)?.[1];
  if (tier) {
    return {
      kind: "refused",
      message: `Gemini CLI does not serve this account's tier: ${tier}`,
      next: "Set GEMINI_API_KEY to a key from https://aistudio.google.com/apikey, and use `--seat google:MODEL`.",
    };
  }
  const login = /.*(?:auth method|must specify the \w+_API_KEY|Manual authorization).*/i.exec(
    stderr,
  );
  return login && !/switch to another/.test(login[0]) ? failure("auth", login[0]) : undefined;
}

/** The server's own words, with the time, are only on stderr. */
function withResetTime(reported: SeatFailure, stderr: string): SeatFailure {
  const resetsAt = reported.kind === "quota" && resetTime(stderr);
  return resetsAt ? { ...reported, next: failure("quota").next, resetsAt } : reported;
}
