import { jsonrepair } from "jsonrepair";
import { isString, scanObject } from "./scan-object.ts";

/** The library's time grows with the square of the slips. No real answer comes near this. */
const MOST_TOKENS = 20_000;

/**
 * The value of a whole object whose JSON has slips, or nothing if they could mean two things.
 * The library sees a number in place of each string, since it would drop the backslash of `\d`
 * and guess where a string ends, and so change a quote or a script.
 */
export function mendSyntax(object: string): unknown {
  const strings: (string | undefined)[] = [];
  const tokens: string[] = [];
  scanObject(object, 0, (token) => {
    if (tokens.length > MOST_TOKENS) return;
    tokens.push(isString(token) ? `"${strings.push(textOf(token)) - 1}"` : token);
  });
  if (tokens.length > MOST_TOKENS || strings.includes(undefined)) return undefined;

  try {
    const json = jsonrepair(tokens.join("\n"));
    return JSON.parse(json.replace(/"(\d+)"/g, (_, at) => JSON.stringify(strings[Number(at)])));
  } catch {
    return undefined;
  }
}

const ESCAPE = /\\(?:u[\da-fA-F]{4}|["\\/bfnrt])/g;

/** What a string says: JSON's escapes are read, and every other character stands as it was typed. */
function textOf(literal: string): string | undefined {
  const opening = literal.charAt(0);
  const typed = literal.slice(1, -1).replaceAll("\r\n", "\n");
  const body = opening === "'" ? typed.replace(/\\./gs, (e) => (e === "\\'" ? "'" : e)) : typed;
  const marks = opening === '"' ? /"/g : opening === "'" ? /'/g : /[“”„]/g;
  const bare = typed.replace(ESCAPE, "_").replaceAll(`\\${opening}`, "_");
  const uses = (escapes: RegExp) => typed.match(ESCAPE)?.some((one) => escapes.test(one));

  // Marks that do not pair up, or that look like two fields, leave open where the string ends.
  const inner = bare.match(marks)?.length ?? 0;
  if (inner % 2 === 1 || (inner > 0 && TWO_STRINGS.test(bare))) return undefined;

  // Whoever left one backslash, line break or mark unescaped may have meant `\b`, `\n` or `\"` as typed.
  const isHalfEscaped =
    (bare.includes("\\") && (uses(/^\\[\\/bfrt]/) || /\b[A-Z]:\\n/.test(typed))) ||
    (bare.includes("\n") && uses(/^\\n/)) ||
    (inner > 0 && uses(/^\\"/));
  return isHalfEscaped ? undefined : body.replace(ESCAPE, (one) => JSON.parse(`"${one}"`));
}

const TWO_STRINGS = /["”'](?:\s+["“']|\s*:\s*(?:["“'[{\d-]|true|false|null))/;
