import type { Citation } from "../../../ledger/citation.ts";
import { messageOf, TribunalError } from "../../../system/error.ts";
import { formatLines, parseLines } from "../line-ranges.ts";
import { findInProse } from "./prose.ts";

const SHAPE = '{"path": "src/cart.js", "lines": "12-14", "quote": "…"}';
const DEEPEST = 32;

/** Prose may start with a bracket too, as a link or `[P1]` does. */
export function isMeantAsJson(text: string): boolean {
  return /^\s*(?:\[\s*(?:\{|"[^"\n]*"\s*[,\]]|$)|\{\s*["']|\[[\d\s,]*\]\s*$|\{\s*\}\s*$)/.test(
    text,
  );
}

/** A list of citations is read strictly. Any other JSON is searched for what it cites. */
export function findInJson(text: string): Citation[] {
  const value = parse(text);
  const list = isRecord(value) && "path" in value ? [value] : value;
  if (Array.isArray(list)) return list.flatMap(readItem);
  if (isRecord(value) && "citations" in value) return readList(value.citations);

  const found = search(value, 0);
  if (found.length > 0) return found;
  throw new TribunalError("input", "The JSON holds no citations.", `Give a list of ${SHAPE}.`);
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    const problem = `The text starts as JSON, but is not valid: ${messageOf(cause)}`;
    throw new TribunalError("input", problem, `Mend it, as a list of ${SHAPE}.`, { cause });
  }
}

function readList(list: unknown): Citation[] {
  if (Array.isArray(list)) return list.flatMap(readItem);
  throw new TribunalError("input", '"citations" is not a list.', `Give a list of ${SHAPE}.`);
}

function readItem(item: unknown, index: number): Citation[] {
  const wrong = (problem: string) =>
    new TribunalError("input", `Citation ${index + 1} ${problem}.`, `Write it as ${SHAPE}.`);

  const fields = Object.entries(isRecord(item) ? item : {});
  const {
    path,
    line,
    lines = line,
    quote,
  } = Object.fromEntries(
    fields.map(([name, value]) => [name.trim().toLowerCase(), value ?? undefined]),
  );
  if (path === undefined) {
    // A list of findings, or of strings such as "src/cart.js:12".
    const within = (quote ?? lines) === undefined ? search(item, 1) : [];
    if (within.length > 0) return within;
    throw wrong(isRecord(item) ? 'has no "path"' : "is not an object");
  }
  if (typeof path !== "string" || !path.trim()) throw wrong('has a "path" that is not a path');
  if (quote !== undefined && typeof quote !== "string")
    throw wrong('has a "quote" that is not text');
  if (!areLines(lines)) throw wrong('has "lines" that are neither a line number nor a range');
  return [{ path, lines: String(lines ?? ""), quote: quote ?? "" }];
}

function areLines(lines: unknown): boolean {
  if (typeof lines === "number") return Number.isInteger(lines) && lines >= 0;
  if (typeof lines === "string") return !lines.trim() || parseLines(lines).length > 0;
  return lines === undefined;
}

function search(value: unknown, depth: number): Citation[] {
  if (typeof value === "string") return findInProse(value);
  if (typeof value !== "object" || value === null || depth > DEEPEST) return [];

  if (isRecord(value)) {
    // A finding of Codex's review.
    const { absolute_file_path: file, line_range: range } = value;
    if (typeof file === "string" && isRecord(range) && typeof range.start === "number") {
      const last = typeof range.end === "number" ? range.end : range.start;
      return [{ path: file, lines: formatLines([{ first: range.start, last }]), quote: "" }];
    }
    if (Array.isArray(value.citations)) return readList(value.citations);
    if ("path" in value && ("lines" in value || "line" in value)) return readList([value]);
  }
  return Object.values(value).flatMap((part) => search(part, depth + 1));
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
