import { parseLines } from "../evidence/citations/line-ranges.ts";
import { type CheckedCitation, hasPassed } from "../ledger/citation.ts";

export const placeOf = ({ path, lines }: { path: string; lines: string }) =>
  lines ? `${path}:${lines}` : path;

/** What the check of a citation found, as a short phrase. */
export function findingOf({
  status,
  cited,
  lines,
  note,
  removed,
  changed,
}: CheckedCitation): string {
  if (changed) return `changed since the review${note ? `. ${note}` : ""}`;
  const where = removed ? ", in removed lines" : "";
  if (status === "exact") return `quote checked${where}`;
  if (status !== "moved") return note ? `${status}: ${note}` : status;
  const corrected = cited?.lines && cited.lines !== lines ? `; corrected from ${cited.lines}` : "";
  return `quote checked${where}${corrected}`;
}

export interface NumberedLine {
  number: number;
  text: string;
  isCited: boolean;
}

export function excerptOf({ excerpt, lines, quote, status }: CheckedCitation): NumberedLine[] {
  // An exact quote need only start within the cited lines.
  const more = status === "exact" ? quote.trim().split("\n").length - 1 : 0;
  const ranges = parseLines(lines);
  const isCited = (number: number) =>
    ranges.some(({ first, last }) => number >= first && number <= Math.max(last, first + more));
  return (excerpt?.lines ?? []).map((text, index) => {
    const number = (excerpt?.firstLine ?? 1) + index;
    return { number, text, isCited: isCited(number) };
  });
}

const MOST_LINES = 8;

/** The cited lines alone, without their common indentation, for formats that have little room. */
export function citedLines(citation: CheckedCitation): { lines: NumberedLine[]; more: number } {
  const cited = excerptOf(citation).filter(({ isCited }) => isCited);
  const shown = cited.slice(0, hasPassed(citation) ? MOST_LINES : MOST_LINES / 2);
  const indents = shown.map(({ text }) => text.search(/\S/)).filter((indent) => indent >= 0);
  const lines = shown.map((line) => ({ ...line, text: line.text.slice(Math.min(...indents)) }));
  return { lines, more: cited.length - shown.length };
}

/** Whether both passed, and every format that shows `outer` also shows the lines of `inner`. */
export function covers(outer: CheckedCitation, inner: CheckedCitation): boolean {
  if (outer.path !== inner.path || outer.removed !== inner.removed) return false;
  if (!hasPassed(outer) || inner.status !== "exact") return false;
  const shown = citedLines(outer).lines.map(({ number }) => number);
  const { lines, more } = citedLines(inner);
  return more === 0 && lines.every(({ number }) => shown.includes(number));
}

/** Citations in brackets, to follow a sentence whose lines are not worth printing. */
export function bracketedPlaces(citations: readonly CheckedCitation[]): string {
  const checked = new Set(citations.filter(hasPassed).map(placeOf));
  const parts = [
    ...(checked.size > 0 ? [`checked: ${[...checked].join(", ")}`] : []),
    ...citations
      .filter((one) => !hasPassed(one))
      .map((one) => `${placeOf(one)}, ${findingOf(one)}`),
  ];
  return parts.length > 0 ? ` (${parts.join("; ")})` : "";
}
