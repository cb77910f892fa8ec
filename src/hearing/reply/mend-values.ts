import { z } from "zod";
import { severityWord } from "../../ledger/severity.ts";

type Schema = z.core.JSONSchema.JSONSchema;

/** What models call the languages of a check. */
const OTHER_NAMES = new Map<unknown, string[]>([
  ["node", ["javascript", "js", "nodejs", "mjs"]],
  ["python", ["python3", "py"]],
  ["sh", ["shell", "bash"]],
]);

/** The same answer, with each value that can mean only one thing written as the schema wants it. */
export function mendValues(answer: unknown, schema: z.ZodType): unknown {
  const root = z.toJSONSchema(schema);

  function mend(value: unknown, wanted: Schema | boolean | undefined, name = ""): unknown {
    if (typeof wanted !== "object") return value;
    if (value === null) return wanted.default ?? null;
    if (wanted.$ref) return mend(value, root.$defs?.[wanted.$ref.replace("#/$defs/", "")], name);

    const [only, rival] = (wanted.anyOf ?? []).filter(({ type }) => type !== "null");
    if (only?.type === "object" && wanted.default === null && isNothing(value)) return null;
    if (only && !rival) return mend(value, only, name);
    if (wanted.enum) return asOption(value, wanted.enum) ?? value;

    const { type, items, properties = {}, additionalProperties } = wanted;
    if (type === "array" && !Array.isArray(items) && typeof value === "object") {
      return [value].flat().map((item) => (item === null ? item : mend(item, items)));
    }
    if (type === "object" && typeof value === "object" && !Array.isArray(value)) {
      const fields = Object.entries(value as object);
      return Object.fromEntries(
        fields.map(([key, field]) => [
          key,
          mend(field, properties[key] ?? additionalProperties, key),
        ]),
      );
    }
    if (type === "number" || type === "integer") {
      return asNumber(name === "severity" ? asSeverity(String(value)) : value, wanted) ?? value;
    }
    if (type === "boolean") return z.stringbool().safeParse(value).data ?? value;
    // No other text is touched: it may be a quote, a script or the line that one should print.
    return (name === "lines" && asLines(value)) || value;
  }
  return mend(answer, root);
}

const isNothing = (value: unknown) =>
  /^(?:\{\}|"(?:none|null|n\/a|)")$/i.test(JSON.stringify(value));

/** `high`, or `4 (high)`, in the words that the prompt gives for the numbers. */
function asSeverity(typed: string): string {
  const spelt = typed.trim().toLowerCase();
  const isMeant = (n: number) => [severityWord(n), `${n} (${severityWord(n)})`].includes(spelt);
  return String([1, 2, 3, 4, 5].find(isMeant) ?? typed);
}

function asOption(value: unknown, options: readonly unknown[]): unknown {
  if (typeof value !== "string" || options.includes(value)) return value;
  const plain = (word: unknown) =>
    String(word)
      .trim()
      .toLowerCase()
      .replace(/(?<=\p{L})[ ._-](?=\p{L})/gu, "");
  const given = plain(value);
  const [option, rival] = options.filter(
    (option) => plain(option) === given || OTHER_NAMES.get(option)?.includes(given),
  );
  return rival === undefined ? option : undefined;
}

function asNumber(value: unknown, { type, minimum, maximum }: Schema): number | undefined {
  const written = typeof value === "string" || typeof value === "number" ? String(value) : "";
  const [, digits, percent] = /^(-?(?:\d+|\d*\.\d+)) ?(%)?$/.exec(written.trim()) ?? [];
  if (digits === undefined) return undefined;

  const number = Number(digits);
  const isShare = type === "number" && minimum === 0 && maximum === 1;
  if (!isShare) return percent ? undefined : number;
  // Up to 10, it could as well be marks out of five or ten.
  return percent || (number > 10 && number <= 100) ? Number(`${digits}e-2`) : number;
}

/** `[12, 40]` may be a range or two lines. It is read as the two, and the quote gives the place. */
function asLines(value: unknown): string | undefined {
  const lines = z.array(z.union([z.int(), z.string()])).safeParse(value).data;
  if (!lines) return undefined;
  const isRun = lines.every((line, at) => Number(line) === Number(lines[0]) + at);
  return isRun && lines.length > 1 ? `${lines[0]}-${lines.at(-1)}` : lines.join(",");
}
