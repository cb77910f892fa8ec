import { styleText } from "node:util";
import stringWidth from "string-width";
import { inert, oneLine, withoutInlineCommands } from "./inert.ts";
import { breakLine, cut, widthOf } from "./terminal-width.ts";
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
  muted: "gray",
} as const satisfies Record<Tone | "muted", Style>;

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
      return breakLine(line.trim(), width).map((piece) => (indent + piece).trimEnd());
    });
}

/** Untrusted text as one line that fits, cut short if need be. */
export function clip(text: string, columns: number): string {
  const line = withoutInlineCommands(oneLine(text.slice(0, columns * 20)));
  if (widthOf(line) <= columns) return line;
  const [start = ""] = cut(line, columns - 1).map((piece) => piece.trimEnd());
  return columns > 0 ? `${widthOf(start) < columns ? start : ""}…` : "";
}

/** Puts `first` before the first line, and as much space before the others. */
export function hang(first: string, lines: readonly string[]): string[] {
  const rest = " ".repeat(stringWidth(first));
  return lines.map((line, index) => (index === 0 ? first + line : line && rest + line));
}

export const pad = (text: string, columns: number) =>
  text + " ".repeat(Math.max(0, columns - stringWidth(text)));

export const widest = (texts: readonly string[]) =>
  texts.reduce((most, text) => Math.max(most, widthOf(inert(text))), 0);

export const narrow = (screen: Screen, by: number): Screen => ({
  ...screen,
  columns: screen.columns - by,
});
