import { join } from "node:path";
import { z } from "zod";
import { isListed } from "../environment.ts";
import { failure, openEndedQuota } from "../failure-words.ts";
import { eventsIn, vendorFailure } from "./events.ts";
import { assistantMessages, readsIn, replyIn, toolCallIn } from "./messages-stream.ts";
import { inHome, readSettings, setting, textSetting } from "./settings-file.ts";
import { inlineSchema, names, option, type Vendor } from "./vendor.ts";

const UserSettings = z.object({
  model: textSetting,
  effortLevel: textSetting,
  env: setting(z.record(z.string(), z.coerce.string())),
  apiKeyHelper: textSetting,
  awsAuthRefresh: textSetting,
  awsCredentialExport: textSetting,
  gcpAuthRefresh: textSetting,
});

const Retry = z.object({
  subtype: z.literal("api_retry"),
  error_status: z.number().nullable(),
  error: z.string(),
});

const PlanLimit = z.object({
  rate_limit_info: z.object({ status: z.literal("rejected"), resetsAt: z.number() }),
});

const variables = names(
  "ANTHROPIC_* CLAUDE_CODE_USE_* CLAUDE_CODE_SKIP_*_AUTH CLAUDE_GATEWAY_* CLAUDE_CODE_*_PROXY",
  "AWS_* AZURE_* GOOGLE_* GCLOUD_* CLOUDSDK_* CLOUD_ML_REGION VERTEX_REGION_*",
  "CLAUDE_CONFIG_DIR CLAUDE_CODE_OAUTH_TOKEN CLAUDE_CODE_GIT_BASH_PATH",
  "CLAUDE_CODE_CLIENT_CERT CLAUDE_CODE_CLIENT_KEY CLAUDE_CODE_CLIENT_KEY_PASSPHRASE",
  "CLAUDE_CODE_CERT_STORE CLAUDE_CODE_MAX_OUTPUT_TOKENS CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS",
  "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC DISABLE_TELEMETRY DISABLE_ERROR_REPORTING",
);

const keys = ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"];

/** By the rest of the switch's name, after `CLAUDE_CODE_USE_`. */
const clouds = {
  BEDROCK: "Amazon Bedrock",
  MANTLE: "Amazon Bedrock",
  ANTHROPIC_AWS: "Claude Platform on AWS",
  VERTEX: "Google Vertex AI",
  ANTHROPIC_GOOGLE_CLOUD: "Claude Platform on Google Cloud",
  FOUNDRY: "Microsoft Foundry",
  GATEWAY: "Claude gateway",
};

const readTools = ["Read", "Grep", "Glob"];

export const claude: Vendor = {
  npmPackage: "@anthropic-ai/claude-code",
  provider: "Anthropic",
  billing: "your Claude Code login",
  fence: "only tools that read, confined to the snapshot",
  login: "Run `claude auth login`",
  variables,
  keys,
  inlinesPaths: true,
  costLimit: "dollars",

  /** `--restricted` skips the user's settings, so what finds the model is carried over. */
  settings(env) {
    const path = join(env.CLAUDE_CONFIG_DIR || inHome(env, ".claude"), "settings.json");
    const { model, effortLevel, env: own = {}, ...helpers } = readSettings(path, UserSettings);
    const all = { ...env, ...own };
    const isOn = (name: string) => /^(?:1|true|yes|on)$/i.test(all[name] ?? "");
    const cloud = Object.entries(clouds).find(([name]) => isOn(`CLAUDE_CODE_USE_${name}`));
    const isNeeded = (name: string) =>
      isListed(name, [...variables, "*_PROXY", "NODE_EXTRA_CA_CERTS"]);
    const hasKey = helpers.apiKeyHelper || keys.some((name) => own[name]);
    const payer = cloud
      ? `your ${cloud[1]} account`
      : hasKey && "the key in Claude Code's settings";
    return {
      model: all.ANTHROPIC_MODEL || model,
      effort: all.CLAUDE_CODE_EFFORT_LEVEL || effortLevel,
      billing: payer ? `by the token, to ${payer}` : undefined,
      carried: helpers,
      endpoint: cloud?.[1] ?? all.ANTHROPIC_BASE_URL,
      env: Object.fromEntries(Object.entries(own).filter(([name]) => isNeeded(name))),
    };
  },

  invoke: ({ prompt, schema, reads, model, effort, maxUsd, settings, folder }) => ({
    args: [
      ...["--print", "--output-format", "stream-json", "--verbose", "--no-session-persistence"],
      ...["--safe-mode", "--restricted", "--strict-mcp-config", "--permission-mode", "dontAsk"],
      ...["--settings", join(folder, "settings.json")],
      ...["--tools", reads ? readTools.join() : ""],
      ...option("--model", model),
      ...option("--effort", effort),
      ...option("--max-budget-usd", maxUsd?.toFixed(6)),
      ...option("--json-schema", inlineSchema(schema)),
    ],
    input: prompt,
    files: { [join(folder, "settings.json")]: JSON.stringify(settings.carried ?? {}) },
    // Left alone it retries for three minutes, and answers for an alias with an older model.
    env: {
      CLAUDE_CODE_MAX_RETRIES: "5",
      CLAUDE_CODE_NO_MODEL_FALLBACK: "1",
      DISABLE_AUTOUPDATER: "1",
    },
  }),

  watch(line) {
    const [retry] = eventsIn(line, Retry);
    return retry ? vendorFailure(retry.error, retry.error_status) : toolCallIn(line);
  },

  parse({ stdout }) {
    const reply = replyIn(stdout);
    if (reply?.kind === "answer") {
      // The result lists the model asked for; only the messages name the one that answered.
      const models = assistantMessages(stdout).map(({ model }) => model);
      return { ...reply, model: models.findLast((model) => model !== "<synthetic>") };
    }
    if (reply?.kind !== "quota" && reply?.kind !== "rate-limit") return reply;

    const words = eventsIn(stdout, z.object({ result: z.string() })).at(-1)?.result;
    const limit = eventsIn(stdout, PlanLimit).at(-1)?.rate_limit_info;
    if (limit) {
      const resetsAt = new Date(limit.resetsAt * 1000).toJSON();
      return { ...failure("quota", words), resetsAt, usage: reply.usage };
    }
    // It retries a limit that lifts soon, and gives up at once on one that does not.
    const lasts = reply.kind === "rate-limit" && eventsIn(stdout, Retry).length === 0;
    return lasts ? { ...openEndedQuota(words), usage: reply.usage } : reply;
  },

  reads: ({ stdout }) => readsIn(stdout, readTools),

  status: {
    args: ["auth", "status"],
    isLoggedIn: ({ stdout }) => eventsIn(stdout, z.object({ loggedIn: z.boolean() }))[0]?.loggedIn,
  },
};
