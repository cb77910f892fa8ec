import { z } from "zod";
import { failure } from "../failure-words.ts";
import type { SeatReply, Usage } from "../seat.ts";
import { answerAmong, eventsIn, vendorFailure } from "./events.ts";
import type { Sign } from "./vendor.ts";

// Claude Code's stream of events, which Grok and Qwen Code print too.

const Assistant = z.object({
  type: z.literal("assistant"),
  message: z.object({
    model: z.string().optional(),
    content: z.array(
      z.object({
        type: z.string(),
        text: z.string().optional(),
        name: z.string().optional(),
        input: z.unknown().optional(),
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
  usage: z
    .object({
      input_tokens: z.number(),
      output_tokens: z.number(),
      cache_read_input_tokens: z.number().catch(0),
      cache_creation_input_tokens: z.number().catch(0),
    })
    .optional()
    .catch(undefined),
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
  const call = assistantMessages(line)[0]?.content.find(({ type }) => type === "tool_use");
  return call && { kind: "tool", input: call.input };
}

export function replyIn(stdout: string): SeatReply | undefined {
  const result = eventsIn(stdout, Result).at(-1);
  if (!result) return undefined;
  const usage = usageOf(result);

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
function usageOf({ usage, total_cost_usd }: z.infer<typeof Result>): Usage | undefined {
  if (!usage?.output_tokens) return undefined;
  const cachedTokens = usage.cache_read_input_tokens;
  return {
    inputTokens: usage.input_tokens + cachedTokens + usage.cache_creation_input_tokens,
    cachedTokens,
    outputTokens: usage.output_tokens,
    usd: total_cost_usd || undefined,
  };
}
