import { styleText } from "node:util";
import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import { inert, oneLine, withoutInlineCommands } from "./inert.ts";
import type { Tone } from "./view.ts";

export interface Screen {
  columns: number;
  colour: boolean;
}

export type Style = Parameters<typeof styleText>[0];

export const toneColours = {
  good: "green",
  bad: "red",
  caution: "yellow",
  neutral: "cyan",
} as const satisfies Record<Tone, Style>;

export function paint({ colour }: Screen, style: Style, text: string): string {
  return colour && text ? styleText(style, text, { validateStream: false }) : text;
}

/** Untrusted text as lines that fit. */
export function wrap(text: string, columns: number): string[] {
  return withoutInlineCommands(inert(text))
    .replaceAll("\t", "  ")
    .split("\n")
    .flatMap((line) => {
      const indent = " ".repeat(Math.min(line.length - line.trimStart().length, columns >> 1));
      // If `::` comes to start a line, it is given a space that must fit too.
      const width = Math.max(1, columns - indent.length - Number(line.includes("::")));
      const words = line.trim();
      const pieces = stringWidth(words) <= width ? words : wrapAnsi(words, width, { hard: true });
      return pieces.split("\n").map((piece) => (indent + piece).trimEnd());
    });
}

const graphemes = new Intl.Segmenter();

/** Untrusted text as one line that fits, cut short if need be. */
export function clip(text: string, columns: number): string {
  const line = withoutInlineCommands(oneLine(text.slice(0, columns * 20)));
  if (stringWidth(line) <= columns) return line;
  let [kept, room] = ["", columns - 1];
  for (const { segment } of graphemes.segment(line)) {
    room -= stringWidth(segment);
    if (room < 0) break;
    kept += segment;
  }
  return columns > 0 ? `${kept.trimEnd()}…` : "";
}

/** Puts `first` before the first line, and as much space before the others. */
export function hang(first: string, lines: readonly string[]): string[] {
  const rest = " ".repeat(stringWidth(first));
  return lines.map((line, index) => (index === 0 ? first + line : line && rest + line));
}

export const pad = (text: string, columns: number) =>
  text + " ".repeat(Math.max(0, columns - stringWidth(text)));

export const widest = (texts: readonly string[]) =>
  texts.reduce((most, text) => Math.max(most, stringWidth(inert(text))), 0);

export const narrow = (screen: Screen, by: number): Screen => ({
  ...screen,
  columns: screen.columns - by,
});
