import { inline } from "./markdown.ts";

const ZERO_WIDTH_SPACE = "\u200b";

/** What a host acts on: people, issues, addresses, and a command at the start of a line. */
const LIVE = /@|[#!](?=\d)|GH-(?=\d)|:(?=\/\/)|www\\\.|^\//gi;
const PLAIN_OR_CODE = /(\\[\\`]|`[^`]+`)/;

/**
 * Text as one line of a comment on GitHub or GitLab. They look for mentions in the rendered page,
 * where a backslash is gone, so outside code each is broken by a character of no width.
 */
export function commentLine(text: string, most = 1500): string {
  const pieces = inline(clipped(text, most)).split(PLAIN_OR_CODE);
  const defused = (piece: string) => piece.replace(LIVE, `$&${ZERO_WIDTH_SPACE}`);
  return pieces.map((piece, index) => (index % 2 === 0 ? defused(piece) : piece)).join("");
}

export function clipped(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most).replace(/\p{Surrogate}$/u, "")}…` : text;
}
