import { TypeValidationError, wrapLanguageModel } from "ai";
import { z } from "zod";
import type { Dialect } from "./dialects.ts";

type Schema = Record<string, unknown>;
type Stream = Awaited<ReturnType<Dialect["model"]["doStream"]>>["stream"];
type Part = Stream extends ReadableStream<infer Item> ? Item : never;

/** An unreadable event that holds nothing of the answer, which is whole without it. */
const Aside = z.object({ value: z.object({ type: z.string().regex(/reasoning|keepalive|ping/) }) });

/**
 * The dialect's model, asked for this schema. The SDK's own way to ask would parse the answer too,
 * and complete one that was cut off.
 */
export function modelFor({ model, refusedKeywords }: Dialect, schema: Schema | undefined) {
  const format = schema && { name: "answer", schema: withoutKeywords(schema, refusedKeywords) };
  return wrapLanguageModel({
    model,
    middleware: {
      specificationVersion: "v3",
      async transformParams({ params }) {
        return { ...params, responseFormat: format && { type: "json", ...format } };
      },
      async wrapStream({ doStream }) {
        const result = await doStream();
        const forgiving = new TransformStream<Part, Part>({ transform: forgive });
        return { ...result, stream: result.stream.pipeThrough(forgiving) };
      },
    },
  });
}

/** Servers stray from what the adapters expect, in ways that should not waste a paid call. */
function forgive(part: Part, stream: TransformStreamDefaultController<Part>): void {
  const isUnread = part.type === "error" && TypeValidationError.isInstance(part.error);
  if (isUnread && Aside.safeParse(part.error).success) return;

  // The SDK runs no tool after an ending that it has no word for, such as `eos`.
  const raw =
    part.type === "finish" && part.finishReason.unified === "other" && part.finishReason.raw;
  const isFinished = raw && !/^(?:other|incomplete|abort|error|.*unspecified)/i.test(raw);
  stream.enqueue(isFinished ? { ...part, finishReason: { unified: "stop", raw } } : part);
}

/** A field that happens to bear a keyword's name stays. */
function withoutKeywords(schema: Schema, keywords: readonly string[]): Schema {
  const keep = (key: string, value: unknown) =>
    typeof value !== "object" && (key === "$schema" || keywords.includes(key)) ? undefined : value;
  return JSON.parse(JSON.stringify(schema, keep));
}
