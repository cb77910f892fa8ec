import type { JSONValue, wrapLanguageModel } from "ai";
import type { Tariff } from "../cost.ts";
import type { SpecOf } from "../spec.ts";
import { withWholePrompts } from "./ollama.ts";
import { type Fetch, withStatuses } from "./transport.ts";

/** How one provider is spoken to. */
export interface Dialect {
  model: Parameters<typeof wrapLanguageModel>[0]["model"];
  providerOptions: Record<string, Record<string, JSONValue | undefined>>;
  /** Where it is not always, a schema would be refused, or would keep the model from reading. */
  takesSchema: "always" | "without tools" | "without reading";
  /** Whether tools that were used must stay declared once they may no longer be called. */
  keepsToolsDeclared?: boolean;
  maxOutputTokens?: number;
  /** Keywords to leave out of the schema. The hearing still holds the answer to them. */
  refusedKeywords: readonly string[];
}

/** Sizes make a server's grammar large, and many refuse them. */
const SIZES = ["minLength", "maxLength", "minItems", "maxItems"];

/** For a server behind which any vendor's model may be. */
const BOUNDS = [...SIZES, "minimum", "maximum"];

export const MOST_OUTPUT_TOKENS = 64_000;

/** The Claude models that can decide how much to think. Some do not think unless asked to. */
const ADAPTIVE = /(?:opus|sonnet|haiku)-(?:4[-.][6-9]|[5-9])(?!\d)|fable|mythos/;
/** OpenAI's models that refuse `max_tokens` in a chat completion. */
const REASONING_GPT = /^(?:gpt-[5-9]|o\d)/;

/** Loads only this provider's adapter. `tariff` is the price that `--max-cost` counts on. */
export async function loadDialect(
  spec: SpecOf<"api">,
  settings: { baseURL: string; apiKey?: string; fetch: Fetch },
  tariff?: Tariff,
): Promise<Dialect> {
  const { model, effort } = spec;

  switch (spec.provider) {
    case "openai": {
      const { createOpenAI } = await import("@ai-sdk/openai");
      // The adapter drops the effort of a model that it does not know to reason.
      const reasoning = effort && { reasoningEffort: effort, forceReasoning: true };
      return {
        model: createOpenAI(settings).responses(model),
        providerOptions: { openai: { store: false, ...reasoning } },
        takesSchema: "always",
        refusedKeywords: [],
      };
    }
    case "anthropic": {
      const { createAnthropic } = await import("@ai-sdk/anthropic");
      const thinking = ADAPTIVE.test(model) ? { type: "adaptive" } : undefined;
      return {
        model: createAnthropic(settings).messages(model),
        providerOptions: { anthropic: { effort, thinking, cacheControl: { type: "ephemeral" } } },
        takesSchema: "always",
        keepsToolsDeclared: true,
        // The adapter lowers this for a model that it knows, and would give any other 4,096.
        maxOutputTokens: MOST_OUTPUT_TOKENS,
        // It also moves the bounds that Anthropic refuses into descriptions.
        refusedKeywords: [],
      };
    }
    case "google": {
      const { createGoogleGenerativeAI } = await import("@ai-sdk/google");
      const thinking = effort && { thinkingConfig: { thinkingLevel: effort } };
      return {
        model: createGoogleGenerativeAI(settings).chat(model),
        providerOptions: { google: { ...thinking } },
        takesSchema: /gemini-(?:[3-9]|\d\d)/.test(model) ? "always" : "without tools",
        refusedKeywords: SIZES,
      };
    }
    case "xai": {
      const { createXai } = await import("@ai-sdk/xai");
      return {
        model: createXai({ ...settings, fetch: withStatuses(settings.fetch) }).responses(model),
        providerOptions: { xai: { store: false, reasoningEffort: effort } },
        takesSchema: "without reading",
        refusedKeywords: SIZES,
      };
    }
    case "openrouter": {
      const { createOpenRouter } = await import("@openrouter/ai-sdk-provider");
      const openrouter = {
        reasoning: effort ? { effort } : ADAPTIVE.test(model) ? { enabled: true } : undefined,
        cacheControl: spec.family === "anthropic" ? { type: "ephemeral" } : undefined,
        // One model has many sellers, and some ask more than the list says.
        provider: tariff && { max_price: pricePerMillion(tariff) },
      };
      return {
        model: createOpenRouter({ ...settings, compatibility: "strict" }).chat(model),
        providerOptions: { openrouter },
        takesSchema: "without tools",
        refusedKeywords: BOUNDS,
      };
    }
    case "ollama": {
      const { createOllama } = await import("ollama-ai-provider-v2");
      const { baseURL, apiKey, fetch } = settings;
      const headers = apiKey ? { authorization: `Bearer ${apiKey}` } : undefined;
      return {
        model: createOllama({ baseURL, headers, fetch: withWholePrompts(fetch, spec) })(model),
        providerOptions: {},
        takesSchema: "without tools",
        refusedKeywords: BOUNDS,
      };
    }
    case "compatible": {
      const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
      const server = createOpenAICompatible({
        ...settings,
        name: "server",
        includeUsage: true,
        supportsStructuredOutputs: true,
        transformRequestBody: ({ max_tokens, ...body }) => ({
          ...body,
          [REASONING_GPT.test(model) ? "max_completion_tokens" : "max_tokens"]: max_tokens,
        }),
      });
      return {
        model: server.chatModel(model),
        providerOptions: { server: { reasoningEffort: effort } },
        takesSchema: "without tools",
        refusedKeywords: BOUNDS,
      };
    }
  }
}

function pricePerMillion(tariff: Tariff) {
  const rate = (inputTokens: number, outputTokens: number) =>
    Number((tariff({ inputTokens, outputTokens }) * 1000).toFixed(6));
  return { prompt: rate(1000, 0), completion: rate(0, 1000) };
}
