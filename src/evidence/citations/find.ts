import { findInJson, isMeantAsJson } from "./find/json.ts";
import { findInProse } from "./find/prose.ts";
import type { FoundCitation } from "./verify-found.ts";

/** A code fence around everything, as a chat window copies it. */
const WRAPPED = /^(`{3,9})(json|markdown|md|)[ \t]*\n(.*)\n\1$/s;

/** The citations of a JSON list or of any prose, in the order of the text. */
export function findCitations(text: string): FoundCitation[] {
  const body = unwrap(text.replace(/\r\n?/g, "\n").trim());
  if (isMeantAsJson(body)) return findInJson(body);

  const found = findInProse(body);
  const list = found.length === 0 && embeddedList(body);
  return list ? findInJson(list) : found;
}

/** A JSON list of citations under a title or a comment. */
function embeddedList(text: string): string | undefined {
  const start = text.search(/^\[\s*\{|^\{\s*"/m);
  if (start < 0) return undefined;
  const json = text.slice(start, Math.max(text.lastIndexOf("]"), text.lastIndexOf("}")) + 1);
  return /"path"\s*:/.test(json) && /"(?:lines|quote)"\s*:/.test(json) ? json : undefined;
}

function unwrap(text: string): string {
  const [, fence, language = "", inner = ""] = WRAPPED.exec(text) ?? [];
  const isJson = isMeantAsJson(inner) && !inner.includes(`\n${fence}`);
  return language.startsWith("m") || isJson ? inner : text;
}
