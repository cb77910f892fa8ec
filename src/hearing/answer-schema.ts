import { z } from "zod";

/** The JSON Schema of an answer, within OpenAI's strict mode and without a `$schema`. */
export function answerSchema(schema: z.ZodType): Record<string, unknown> {
  const { $schema: _, ...json } = z.toJSONSchema(schema, {
    target: "draft-7",
    override({ jsonSchema }) {
      // A default only makes a field optional to the reader. The writer must give them all.
      delete jsonSchema.default;
      if (jsonSchema.oneOf) jsonSchema.anyOf = jsonSchema.oneOf;
      delete jsonSchema.oneOf;
      // Strict mode refuses these characters in an enum. The answer is still held to it.
      if (jsonSchema.enum?.some((value) => /["\n]/.test(String(value)))) delete jsonSchema.enum;
    },
  });
  return json;
}

/** A field that takes one of the given ids. */
export function oneOf(ids: readonly string[]): z.ZodType<string> {
  return ids.length > 0 ? z.enum(ids) : z.string();
}

/** A list of items that each name one of `ids`. With no ids it is empty, as an enum cannot be. */
export function listOver<Item extends z.ZodType>(
  ids: readonly string[],
  item: (id: z.ZodType<string>) => Item,
): z.ZodArray<Item> {
  const list = z.array(item(oneOf(ids)));
  return ids.length > 0 ? list : list.max(0);
}

/** The same, where each id needs an item. The question's `fault` tells a seat which it left out. */
export function listOfEach<Item extends z.ZodType>(
  ids: readonly string[],
  item: (id: z.ZodType<string>) => Item,
): z.ZodArray<Item> {
  return listOver(ids, item).meta({ minItems: ids.length, description: "One for each id." });
}

/** Text that says something. */
export const Words = z.string().trim().min(1);

/** A citation as seats write it. */
const CitationAnswer = z.object({
  path: z.string(),
  lines: z.preprocess(
    (lines) => (typeof lines === "number" ? String(lines) : (lines ?? "")),
    z.string().describe('As in "12" or "12-14".'),
  ),
  quote: z.preprocess((quote) => quote ?? "", z.string()),
});

/** Those of one claim. A seat that leaves the field out has given none. */
export const Citations = z.array(CitationAnswer).default([]);

const NONE = /^(?:none|nothing|null|n\/a)?\.?$/i;

/** Text, or null. Models also write null as "" or "None.", which must not count as saying something. */
export const WordsOrNone = z.preprocess(
  (words) => (typeof words === "string" && NONE.test(words.trim()) ? null : (words ?? null)),
  z.string().trim().nullable(),
);
