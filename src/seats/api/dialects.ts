import type { JSONValue, wrapLanguageModel } from "ai";
import type { SpecOf } from "../spec.ts";
import { fetchInPlace, fetchWithStatuses } from "./transport.ts";

/** How one provider is spoken to. */
export interface Dialect {
  model: Parameters<typeof wrapLanguageModel>[0]["model"];
  providerOptions: Record<string, Record<string, JSONValue | undefined>>;
  /** If not, a schema would be refused beside tools, or keep them from being called. */
  takesSchemaWithTools: boolean;
  /** Whether tools that were used must stay declared once they may no longer be called. */
  keepsToolsDeclared?: boolean;
  maxOutputTokens?: number;
  /** Keywords to leave out of the schema. The hearing still holds the answer to them. */
  refusedKeywords: readonly string[];
}

/** Sizes make a server's grammar large, and many refuse them. */
const SIZES = ["minLength", "maxLength", "minItems", "maxItems"];

/** Loads only this provider's adapter. */
export async function loadDialect(
  spec: SpecOf<"api">,
  baseURL: string,
  apiKey: string | undefined,
): Promise<Dialect> {
  const { model, effort } = spec;
  const settings = { baseURL, apiKey, fetch: fetchInPlace };

  switch (spec.provider) {
    case "openai": {
      const { createOpenAI } = await import("@ai-sdk/openai");
      // The adapter drops the effort of a model that it does not know to reason.
      const reasoning = effort && { reasoningEffort: effort, forceReasoning: true };
      return {
        model: createOpenAI(settings).responses(model),
        providerOptions: { openai: { store: false, ...reasoning } },
        takesSchemaWithTools: true,
        refusedKeywords: [],
      };
    }
    case "anthropic": {
      const { createAnthropic } = await import("@ai-sdk/anthropic");
      return {
        model: createAnthropic(settings).messages(model),
        providerOptions: { anthropic: { effort, cacheControl: { type: "ephemeral" } } },
        takesSchemaWithTools: true,
        keepsToolsDeclared: true,
        // The adapter lowers this for a model that it knows, and would give any other 4,096.
        maxOutputTokens: 64_000,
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
        takesSchemaWithTools: /gemini-(?:[3-9]|\d\d)/.test(model),
        refusedKeywords: SIZES,
      };
    }
    case "xai": {
      const { createXai } = await import("@ai-sdk/xai");
      return {
        model: createXai({ ...settings, fetch: fetchWithStatuses }).responses(model),
        providerOptions: { xai: { store: false, reasoningEffort: effort } },
        takesSchemaWithTools: true,
        refusedKeywords: SIZES,
      };
    }
    default: {
      const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
      const features = { name: "server", includeUsage: true, supportsStructuredOutputs: true };
      return {
        model: createOpenAICompatible({ ...settings, ...features }).chatModel(model),
        providerOptions: { server: { reasoningEffort: effort } },
        takesSchemaWithTools: false,
        // Any vendor's model may be behind it.
        refusedKeywords: [...SIZES, "minimum", "maximum"],
      };
    }
  }
}
