import type { CheckedCitation } from "../../ledger/citation.ts";
import type { LineRange } from "./line-ranges.ts";
import type { NumberedText } from "./numbered-text.ts";

export const MOST_EXCERPT_LINES = 60;
const LINES_AROUND = 3;
const MOST_LINE_CHARS = 400;

/** `range` with the lines around it. Of its first line, if long, the part at `column` is kept. */
export function excerptOf(
  file: NumberedText,
  range: LineRange,
  column = 0,
): NonNullable<CheckedCitation["excerpt"]> {
  const firstLine = Math.max(1, range.first - LINES_AROUND);
  const last = Math.min(range.last, file.lineCount);
  const leftOut = last - range.first + 1 - MOST_EXCERPT_LINES;
  const lastLine = leftOut > 1 ? last - leftOut : Math.min(last + LINES_AROUND, file.lineCount);

  const lines: string[] = [];
  for (let line = firstLine; line <= lastLine; line += 1) {
    const text = file.text.slice(file.startOf(line), file.startOf(line + 1));
    lines.push(
      shorten(text.endsWith("\n") ? text.slice(0, -1) : text, line === range.first ? column : 0),
    );
  }
  if (leftOut > 1) lines.push(`[… ${leftOut} more lines]`);

  // A slice of a string keeps the whole string alive; a copy lets the file go.
  return { firstLine, lines: JSON.parse(JSON.stringify(lines)) };
}

function shorten(line: string, column: number): string {
  if (line.length <= MOST_LINE_CHARS) return line;
  const from = Math.max(0, Math.min(column - 80, line.length - MOST_LINE_CHARS));
  const to = from + MOST_LINE_CHARS;
  const kept = line.slice(from, to).replace(/\p{Surrogate}/gu, "");
  return `${from > 0 ? "[…] " : ""}${kept}${to < line.length ? " […]" : ""}`;
}
