import {
  type FinishReason,
  type LanguageModelUsage,
  type ModelMessage,
  streamText,
  type ToolSet,
} from "ai";
import { z } from "zod";
import { limits } from "../../system/limits.ts";
import type { Usage } from "../seat.ts";
import type { Dialect } from "./dialects.ts";
import { modelFor } from "./middleware.ts";

// The SDK prints warnings on stdout, where results go.
globalThis.AI_SDK_LOG_WARNINGS ??= false;

export interface TurnRequest {
  messages: ModelMessage[];
  tools?: ToolSet;
  toolChoice?: "none";
  schema?: Record<string, unknown>;
  maxOutputTokens?: number;
  signal: AbortSignal;
}

/** One HTTP request, and what came of it. */
export interface Turn {
  /** `unfinished` is a stream that stopped with no word of why. */
  ending: FinishReason | "unfinished" | "overflowed";
  /** The provider's own word for the ending. */
  reason?: string;
  error?: unknown;
  /** Whether the server had begun to answer. */
  hasBegun: boolean;
  text: string;
  model?: string;
  usage?: Usage;
  /** The model's tool calls and their results, if it made any. */
  toolMessages?: ModelMessage[];
}

/** What the SDK does not pass on from the stream, or fills in when the server did not tell. */
const Facts = z.object({
  model: z.string().nullish(),
  modelVersion: z.string().nullish(),
  error: z.unknown().optional(),
  usage: z
    .object({
      cost: z.number().nullish(),
      is_byok: z.boolean().nullish(),
      cost_in_usd_ticks: z.number().nullish(),
    })
    .nullish(),
});
const Chunk = Facts.extend({ response: Facts.optional(), message: Facts.optional() });
const TICKS_PER_USD = 1e10;

/** Streams, since gateways give up on a response that is long in coming. */
export async function takeTurn(dialect: Dialect, request: TurnRequest): Promise<Turn> {
  const stop = new AbortController();
  const result = streamText({
    model: modelFor(dialect, request.schema),
    messages: request.messages,
    tools: request.tools,
    toolChoice: request.toolChoice,
    providerOptions: dialect.providerOptions,
    maxOutputTokens: request.maxOutputTokens,
    maxRetries: 0,
    includeRawChunks: true,
    abortSignal: AbortSignal.any([request.signal, stop.signal]),
    // Errors are read from the stream. Without this the SDK prints them too.
    onError() {},
  });

  const turn: Turn = { ending: "unfinished", hasBegun: false, text: "" };
  let usd: number | undefined;
  let size = 0;
  let callsTools = false;
  let isCommentary = false;
  try {
    for await (const part of result.fullStream) {
      if (part.type === "raw") {
        turn.hasBegun = true;
        const chunk = Chunk.safeParse(part.rawValue).data;
        const facts = chunk?.response ?? chunk?.message ?? chunk;
        turn.model = facts?.model || facts?.modelVersion || chunk?.model || turn.model;
        turn.error ??= facts?.error ?? undefined;
        usd = reportedCost(facts?.usage) ?? usd;
      } else if (part.type === "text-start") {
        // OpenAI's models may say what they are about to do, in a message of its own.
        isCommentary = part.providerMetadata?.openai?.phase === "commentary";
      } else if (part.type === "text-delta" || part.type === "reasoning-delta") {
        size += Buffer.byteLength(part.text);
        if (size > limits.outputBytes) return { ...turn, ending: "overflowed" };
        if (part.type === "text-delta" && !isCommentary) turn.text += part.text;
      } else if (part.type === "tool-call") {
        callsTools = true;
      } else if (part.type === "error") {
        // The SDK's first error has the status, which the bare one of the stream lacks.
        if (!(turn.error instanceof Error)) turn.error = part.error;
      } else if (part.type === "finish-step") {
        turn.ending = part.finishReason === "other" ? "unfinished" : part.finishReason;
        turn.reason = part.rawFinishReason;
        turn.usage = usageOf(part.usage, usd);
      }
    }
    if (callsTools && !turn.error) turn.toolMessages = (await result.response).messages;
    return turn;
  } catch (error) {
    return { ...turn, error: turn.error ?? error };
  } finally {
    stop.abort();
  }
}

/** xAI and OpenRouter tell. With the user's own key behind it, OpenRouter tells only its fee. */
function reportedCost(usage: z.infer<typeof Facts>["usage"]): number | undefined {
  if (typeof usage?.cost_in_usd_ticks === "number") return usage.cost_in_usd_ticks / TICKS_PER_USD;
  return usage?.is_byok ? undefined : (usage?.cost ?? undefined);
}

function usageOf(usage: LanguageModelUsage, usd: number | undefined): Usage | undefined {
  const { inputTokens, outputTokens = 0, inputTokenDetails } = usage;
  if (!inputTokens) return undefined;
  const { cacheReadTokens: cachedTokens, cacheWriteTokens } = inputTokenDetails;
  return { inputTokens, cachedTokens, cacheWriteTokens, outputTokens, usd };
}
