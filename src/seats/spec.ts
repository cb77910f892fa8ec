import { z } from "zod";

export const cliNames = [
  "codex",
  "claude",
  "gemini",
  "grok",
  "opencode",
  "qwen",
  "copilot",
] as const;

export const providerNames = [
  "openai",
  "anthropic",
  "google",
  "xai",
  "openrouter",
  "ollama",
  "compatible",
] as const;

/** US dollars for a million tokens. */
export const Price = z.object({
  input: z.number(),
  output: z.number(),
  cachedInput: z.number().optional(),
  cacheWrite: z.number().optional(),
});

export type Price = z.infer<typeof Price>;

const common = { name: z.string(), family: z.string(), model: z.string().optional() };

/** How to reach a seat. The journal keeps it for `resume`, so it names keys and never holds one. */
export const SeatSpec = z.discriminatedUnion("kind", [
  z.object({
    ...common,
    kind: z.literal("cli"),
    cli: z.enum(cliNames),
    effort: z.string().optional(),
    useApiKeys: z.boolean(),
    /** The user lets it sit where it cannot be kept from their files. */
    unconfined: z.boolean().optional(),
  }),
  z.object({
    ...common,
    kind: z.literal("api"),
    provider: z.enum(providerNames),
    model: z.string(),
    effort: z.string().optional(),
    baseUrl: z.string().optional(),
    apiKeyEnv: z.string().optional(),
    tools: z.boolean().optional(),
    structuredOutput: z.boolean().optional(),
    price: Price.optional(),
    contextTokens: z.number().optional(),
  }),
  z.object({
    ...common,
    kind: z.literal("command"),
    command: z.array(z.string()).min(1),
    /** Names of further environment variables that the command gets. */
    env: z.array(z.string()).optional(),
  }),
  /** A person, or the agent that started Tribunal, carries the prompt and hands in the answer. */
  z.object({ ...common, kind: z.literal("manual"), host: z.boolean() }),
  /** A `Seat` object of a program that uses the library. */
  z.object({ ...common, kind: z.literal("custom") }),
]);

export type SeatSpec = z.infer<typeof SeatSpec>;
export type SpecOf<Kind extends SeatSpec["kind"]> = Extract<SeatSpec, { kind: Kind }>;

/** What the user is told about a seat before anything is sent to it. */
export interface SeatTerms {
  /** Who receives the prompts and what the seat reads, as in "OpenAI". */
  provider: string;
  /** As in "your Claude subscription" or "by the token, to OPENAI_API_KEY". */
  billing: string;
  /** What stops it from changing or leaving the snapshot. */
  fence: string;
  /** How far `--max-cost` holds it. If unset, the cap is only checked before each call. */
  costLimit?: "bound" | "between-requests";
}
