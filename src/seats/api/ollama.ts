import { z } from "zod";
import { BYTES_PER_TOKEN } from "../cost.ts";
import type { SpecOf } from "../spec.ts";
import { type Fetch, mendLines } from "./transport.ts";

/** Ollama's own default can be 4,096 tokens, which holds no review. */
const LEAST_CONTEXT = 32_768;
const ANSWER_TOKENS = 8000;

const Line = z.looseObject({
  error: z.string().optional(),
  done: z.boolean().optional(),
  message: z.looseObject({ role: z.string() }).optional(),
});

/** Adds to each request what the adapter cannot say, so that Ollama never drops part of a prompt. */
export function withWholePrompts(fetch: Fetch, { effort, contextTokens }: SpecOf<"api">): Fetch {
  // It doubles and never shrinks, since each change makes Ollama load the model again.
  let context = LEAST_CONTEXT;
  return async (url, init) => {
    const text = String(init?.body);
    while (context < Buffer.byteLength(text) / BYTES_PER_TOKEN + ANSWER_TOKENS) context *= 2;

    const { max_output_tokens, ...request } = JSON.parse(text);
    const body = JSON.stringify({
      ...request,
      // The adapter would turn thinking off.
      think: effort === "none" ? false : effort,
      truncate: false,
      shift: false,
      options: { num_ctx: contextTokens ?? context, num_predict: max_output_tokens },
    });
    return mendLines(await fetch(url, { ...init, body }), forAdapter);
  };
}

/** The adapter prints a line that it cannot read, errors too, and refuses text in the last one. */
function forAdapter(text: string): string {
  const line = Line.safeParse(parseWhole(text)).data;
  if (line?.error) throw new Error(line.error);
  if (!line?.message) return "";
  if (!line.done) return text;
  const end = { ...line, message: { role: line.message.role, content: "" } };
  return `${JSON.stringify({ ...line, done: false })}\n${JSON.stringify(end)}`;
}

function parseWhole(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
