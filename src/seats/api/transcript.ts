import type { ModelMessage } from "ai";
import { BYTES_PER_TOKEN, mostTokens } from "../cost.ts";
import type { Usage } from "../seat.ts";

/** No model's context is this small. A gateway that tells such a count has made it up. */
const SMALLEST_CONTEXT = 1024;
/** The tools' declarations, which the last request may lack. */
const TOOL_TOKENS = 800;

export type Transcript = ReturnType<typeof openTranscript>;

/** The messages of one call, and what is known of their size in tokens. */
export function openTranscript(prompt: string, schema: unknown) {
  const messages: ModelMessage[] = [{ role: "user", content: prompt }];
  /** The last request whose tokens the server told, and what was added since. */
  let counted: Usage = { inputTokens: 0, outputTokens: 0 };
  let added = [prompt];
  let written = 0;
  let least = leastTokens(prompt);

  const countedTokens = () => counted.inputTokens + counted.outputTokens;

  return {
    messages,
    mostTokens: () => countedTokens() + mostTokens(added, schema),
    likelyTokens: () =>
      countedTokens() + Math.ceil(Buffer.byteLength(added.join("")) / BYTES_PER_TOKEN),

    /** Whether the server's count shows that it left out part of these messages. */
    showsCut({ inputTokens, cachedTokens = 0 }: Usage): boolean {
      const isCounted = inputTokens > SMALLEST_CONTEXT || inputTokens < counted.inputTokens;
      // Some gateways count cached tokens beside the input, and not within it.
      return isCounted && inputTokens + cachedTokens < least;
    },

    tell(content: string): void {
      messages.push({ role: "user", content });
      added.push(content);
    },

    /** Adds a turn's tool calls and their results. */
    extend(turn: readonly ModelMessage[], usage: Usage | undefined): void {
      if (usage) {
        // A server may drop the model's earlier thoughts, and count a little differently.
        least = Math.max(least, 0.9 * (usage.inputTokens - written) - TOOL_TOKENS);
        written += usage.outputTokens;
        counted = usage;
        added = [];
      }
      for (const message of turn) {
        messages.push(message);
        if (message.role === "tool" || !usage) added.push(JSON.stringify(message));
        if (message.role === "tool") least += leastTokens(resultsIn(message.content));
      }
    },
  };
}

function resultsIn(parts: Extract<ModelMessage, { role: "tool" }>["content"]): string {
  const outputs = parts.flatMap((part) => (part.type === "tool-result" ? [part.output] : []));
  return outputs.map((output) => (output.type === "text" ? output.value : "")).join("\n");
}

/** Fewer than any tokenizer makes of a text: next to no token holds two words. */
function leastTokens(text: string): number {
  const words = text.match(/[\p{L}\p{N}\p{M}]{1,16}/gu)?.length ?? 0;
  return Math.min(0.9 * words, text.length / 5);
}
