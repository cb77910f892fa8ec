import type { LineRange } from "./line-ranges.ts";
import type { NumberedText } from "./numbered-text.ts";

/** The lines that a failed quote was most likely meant to be. */
export interface NearMiss extends LineRange {
  /** The first of them that the quote gets wrong or skips. */
  differs?: number;
}

interface Pair {
  quoted: string[];
  line: number;
  likeness: number;
}

/** The share of words and signs that two lines need in common to be taken for one. */
const ALIKE = 0.55;

/** These keep the search as cheap as that for the quote itself. */
const MOST = { lines: 30, characters: 400, anchors: 3, words: 3, places: 10, skipped: 5 };

export function nearestTo(file: NumberedText, quote: string, cited = 1): NearMiss | undefined {
  const lines = quote.split("\n", MOST.lines).map(tokensOf).filter(hasWord);
  const [anchor] = lines
    .toSorted((a, b) => b.length - a.length)
    .slice(0, MOST.anchors)
    .flatMap((quoted) => bestOf(file, quoted, placesOf(file, quoted, cited), cited) ?? [])
    .sort((a, b) => b.likeness * b.quoted.length - a.likeness * a.quoted.length);
  if (!anchor) return undefined;

  const pairs = lines.flatMap((quoted, at) => {
    const expected = anchor.line + at - lines.indexOf(anchor.quoted);
    const around = span(expected - MOST.skipped, expected + MOST.skipped);
    return bestOf(file, quoted, around, expected) ?? [];
  });
  const paired = pairs.map(({ line }) => line);
  const [first, last] = [Math.min(...paired), Math.max(...paired)];

  const isSkipped = (line: number) => !paired.includes(line) && hasWord(tokensAt(file, line));
  const changed = pairs.find(({ quoted, line }) => `${quoted}` !== `${tokensAt(file, line)}`);
  return { first, last, differs: changed?.line ?? span(first, last).find(isSkipped) };
}

function bestOf(file: NumberedText, quoted: string[], lines: number[], near: number) {
  return lines
    .filter((line) => line >= 1 && line <= file.lineCount)
    .map((line): Pair => ({ quoted, line, likeness: likeness(quoted, tokensAt(file, line)) }))
    .filter((pair) => pair.likeness >= ALIKE)
    .sort(
      (a, b) => b.likeness - a.likeness || Math.abs(a.line - near) - Math.abs(b.line - near),
    )[0];
}

/** The lines that hold one of the longest words: the first in the file, and those at the citation. */
function placesOf(file: NumberedText, quoted: string[], cited: number): number[] {
  const places = new Set([cited]);
  for (const word of quoted.toSorted((a, b) => b.length - a.length).slice(0, MOST.words)) {
    for (let line of [1, cited - MOST.skipped]) {
      for (let found = 0; found < MOST.places; found += 1, line += 1) {
        const at = file.text.indexOf(word, file.startOf(line));
        if (at < 0) break;
        line = file.lineAt(at);
        places.add(line);
      }
    }
  }
  return [...places];
}

/** Dice's coefficient, weighted by length so that brackets count for less than names. */
function likeness(ours: string[], theirs: string[]): number {
  const left = [...theirs];
  const shared = ours.filter(
    (token) => left.includes(token) && left.splice(left.indexOf(token), 1),
  );
  return (2 * shared.join("").length) / (ours.join("").length + theirs.join("").length);
}

function tokensAt(file: NumberedText, line: number): string[] {
  return tokensOf(file.text.slice(file.startOf(line), file.startOf(line + 1)));
}

function tokensOf(line: string): string[] {
  return line.slice(0, MOST.characters).match(/[\p{L}\p{N}_]+|\S/gu) ?? [];
}

const hasWord = (tokens: string[]) => tokens.some((token) => /[\p{L}\p{N}]/u.test(token));

const span = (first: number, last: number) =>
  Array.from({ length: last - first + 1 }, (_, at) => first + at);
