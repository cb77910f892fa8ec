import { type Effort, matchAt } from "./compare.ts";
import type { LineRange } from "./line-ranges.ts";
import type { NumberedText } from "./numbered-text.ts";
import type { Reading } from "./readings.ts";

export interface Match extends LineRange {
  /** Where it starts in its first line, from 0. */
  column: number;
  /** Whether it starts within the cited lines. */
  exact: boolean;
}

/** How much an ellipsis may leave out. */
const NEAR = { lines: 50, characters: 5000 };

/** Of a longer list of cited lines, the rest can only give `moved`. */
const MOST_RANGES = 50;

/** Finds a quote within the cited lines, or else as near to them as it stands. */
export function locate(
  file: NumberedText,
  readings: readonly Reading[],
  cited: readonly LineRange[],
): Match | undefined {
  for (const reading of readings) {
    for (const { first, last } of cited.slice(0, MOST_RANGES)) {
      const starts = forwards(file.text, reading, file.startOf(first), file.startOf(last + 1));
      const match = firstMatch(file, reading, starts);
      if (match) return { ...match, exact: true };
    }
  }

  const { first, last } = cited[0] ?? { first: 1, last: 1 };
  for (const reading of readings) {
    const from = file.startOf(first);
    const above = firstMatch(file, reading, backwards(file.text, reading, from));
    const below = firstMatch(file, reading, forwards(file.text, reading, from, file.text.length));
    if (above && below) return first - above.first <= below.first - last ? above : below;
    if (above ?? below) return above ?? below;
  }
  return undefined;
}

function firstMatch(
  file: NumberedText,
  { pieces, startsLine }: Reading,
  starts: Iterable<number>,
): Match | undefined {
  // Far more than real code takes, and it keeps the time linear where every place nearly fits.
  const effort = { left: 1_000_000 + 4 * file.text.length };

  for (const start of starts) {
    if (effort.left < 0) break;
    if (startsLine && !isFirstInLine(file.text, start)) continue;
    const end = matchPieces(file, start, pieces, effort);
    if (end === undefined) continue;

    const first = file.lineAt(start);
    return { first, last: file.lineAt(end - 1), column: start - file.startOf(first), exact: false };
  }
  return undefined;
}

function matchPieces(
  file: NumberedText,
  start: number,
  pieces: readonly string[],
  effort: Effort,
): number | undefined {
  let end: number | undefined;
  for (const piece of pieces) {
    end =
      end === undefined
        ? matchAt(file.text, start, piece, effort)
        : matchNear(file, end, piece, effort);
    if (end === undefined) break;
  }
  return end;
}

function matchNear(
  file: NumberedText,
  from: number,
  piece: string,
  effort: Effort,
): number | undefined {
  if (dotsAreCode(file.text, from, piece)) return undefined;
  const to = Math.min(from + NEAR.characters, file.startOf(file.lineAt(from) + NEAR.lines + 1));
  effort.left -= 50;
  for (const start of forwards(file.text, { pieces: [piece] }, from, to)) {
    if (--effort.left < 0) break;
    const end = matchAt(file.text, start, piece, effort);
    if (end !== undefined) return end;
  }
  return undefined;
}

/** `0...n` is no quote of `0..<n`, nor `f(xs...)` of `f(xs)`: there the dots leave nothing out. */
function dotsAreCode(text: string, at: number, next: string): boolean {
  const isRange = /^\.\.(?!\.)/.test(text.slice(at, at + 3));
  const isLastArgument = /^\w\)/.test(text.slice(at - 1, at + 1));
  return isRange || (isLastArgument && text.startsWith(next, at));
}

function isFirstInLine(text: string, at: number): boolean {
  let before = at - 1;
  while (text[before] === " " || text[before] === "\t") before -= 1;
  return before < 0 || text[before] === "\n";
}

/** A quote's first word or sign, which no re-wrapping can break. */
function openingOf({ pieces: [piece = ""] }: Pick<Reading, "pieces">): string {
  return /^\w{1,32}/.exec(piece)?.[0] ?? piece.charAt(0);
}

function* forwards(text: string, reading: Pick<Reading, "pieces">, from: number, to: number) {
  const opening = openingOf(reading);
  const stretch = text.slice(from, to + opening.length - 1);
  for (let at = stretch.indexOf(opening); at >= 0; at = stretch.indexOf(opening, at + 1)) {
    yield from + at;
  }
}

function* backwards(text: string, reading: Reading, from: number) {
  const opening = openingOf(reading);
  for (let at = from; at > 0; ) {
    at = text.lastIndexOf(opening, at - 1);
    if (at >= 0) yield at;
  }
}
