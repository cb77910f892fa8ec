import { z } from "zod";
import { failure } from "../failure-words.ts";
import type { SeatReply, Usage } from "../seat.ts";
import { answerAmong, eventsIn, vendorFailure } from "./events.ts";
import type { Read, Sign } from "./vendor.ts";

// Claude Code's stream of events, which Grok and Qwen Code print too.

const Tokens = z
  .object({
    input_tokens: z.number(),
    output_tokens: z.number(),
    cache_read_input_tokens: z.number().catch(0),
    cache_creation_input_tokens: z.number().catch(0),
  })
  .optional()
  .catch(undefined);

const Assistant = z.object({
  type: z.literal("assistant"),
  message: z.object({
    model: z.string().optional(),
    usage: Tokens,
    content: z.array(
      z.object({
        type: z.string(),
        text: z.string().optional(),
        id: z.string().optional(),
        name: z.string().optional(),
        input: z.unknown().optional(),
      }),
    ),
  }),
});

const ToolResults = z.object({
  type: z.literal("user"),
  message: z.object({
    content: z.array(
      z.object({
        tool_use_id: z.string().optional(),
        is_error: z.boolean().optional(),
        content: z.unknown().optional(),
      }),
    ),
  }),
});

const Result = z.object({
  type: z.literal("result"),
  subtype: z.string().optional(),
  is_error: z.boolean(),
  result: z.string().nullish(),
  stop_reason: z.string().nullish(),
  structured_output: z.unknown().optional(),
  api_error_status: z.number().nullish(),
  errors: z.array(z.string()).optional(),
  error: z.object({ message: z.string() }).optional().catch(undefined),
  total_cost_usd: z.number().nullish(),
  usage: Tokens,
});

export function assistantMessages(text: string) {
  return eventsIn(text, Assistant).map(({ message }) => message);
}

/** What the model said or handed in as its answer, without its reasoning. */
function spokenTexts(stdout: string): string[] {
  const spoken = assistantMessages(stdout).map(({ content }) => {
    const handedIn = content.find(({ name }) => name === "StructuredOutput");
    if (handedIn) return JSON.stringify(handedIn.input ?? {});
    return content.map(({ type, text }) => (type === "text" ? text : "")).join("");
  });
  return spoken.filter((text) => text.trim());
}

export function toolCallIn(line: string): Sign | undefined {
  const [message] = assistantMessages(line);
  const call = message?.content.find(({ type }) => type === "tool_use");
  return call && { kind: "tool", input: call.input, usage: usageOf(message?.usage) };
}

/** The calls of these tools, with their results. `unflagged` matches an error not marked as one. */
export function readsIn(stdout: string, tools: readonly string[], unflagged?: RegExp): Read[] {
  const calls = assistantMessages(stdout).flatMap(({ content }) => content);
  const results = eventsIn(stdout, ToolResults).flatMap(({ message }) => message.content);
  return results.flatMap(({ tool_use_id, is_error, content }) => {
    const call = calls.find(({ id, name = "" }) => id === tool_use_id && tools.includes(name));
    const said = typeof content === "string" ? content : JSON.stringify(content ?? "");
    const error = is_error ? said : unflagged?.exec(said)?.[0];
    return call ? [{ input: call.input, error }] : [];
  });
}

export function replyIn(stdout: string): SeatReply | undefined {
  const result = eventsIn(stdout, Result).at(-1);
  if (!result) return undefined;
  const usage = usageOf(result.usage, result.total_cost_usd);

  if (result.subtype === "error_max_budget_usd") return { ...failure("budget"), usage };
  if (result.stop_reason === "refusal")
    return { ...failure("refused", result.result ?? ""), usage };
  // A miss of the schema is for the hearing to judge: it forgives a code fence, and asks again.
  if (result.is_error && result.subtype !== "error_max_structured_output_retries") {
    const words = result.error?.message ?? result.errors?.join("\n") ?? result.result ?? "";
    return { ...vendorFailure(words, result.api_error_status), usage };
  }
  if (result.stop_reason === "max_tokens") {
    return { ...failure("truncated", "the model reached its token limit."), usage };
  }
  const text = result.structured_output
    ? JSON.stringify(result.structured_output)
    : answerAmong([...spokenTexts(stdout), ...(result.result ? [result.result] : [])]);
  return { kind: "answer", text, usage };
}

/** Zeros stand for "not known" here, never for "free". */
function usageOf(usage: z.infer<typeof Tokens>, usd?: number | null): Usage | undefined {
  // Claude Code tells only the cost of a call that its budget ended.
  if (!usage || !(usage.output_tokens || usd)) return undefined;
  const cachedTokens = usage.cache_read_input_tokens;
  return {
    inputTokens: usage.input_tokens + cachedTokens + usage.cache_creation_input_tokens,
    cachedTokens,
    cacheWriteTokens: usage.cache_creation_input_tokens,
    outputTokens: usage.output_tokens,
    usd: usd || undefined,
  };
}
