import stringWidth from "string-width";

const segmenter = new Intl.Segmenter();
const isAscii = (text: string) => /^[ -~]*$/.test(text);

/** Node 20 segments a string in quadratic time, and a seat may send a line of any length. */
const chunksOf = (text: string) => text.match(/.{1,200}/gsu) ?? [];

/** The columns that plain text takes. */
export function widthOf(text: string): number {
  if (isAscii(text)) return text.length;
  return chunksOf(text).reduce((sum, chunk) => sum + stringWidth(chunk), 0);
}

/** Plain text in pieces of at most `columns`, cut between characters. */
export function cut(text: string, columns: number): string[] {
  const characters = isAscii(text)
    ? [...text]
    : chunksOf(text).flatMap((chunk) => Array.from(segmenter.segment(chunk), (s) => s.segment));
  return fill(characters, columns);
}

/** One line of plain text as lines of at most `columns`, broken between words where it can be. */
export function breakLine(line: string, columns: number): string[] {
  const words = (line.match(/ +|[^ ]+/g) ?? []).flatMap((word) =>
    word.startsWith(" ") || widthOf(word) <= columns ? word : cut(word, columns),
  );
  const lines = fill(words, columns).map((piece) => piece.trim());
  return lines.length > 1 ? lines.filter(Boolean) : lines;
}

function fill(pieces: readonly string[], columns: number): string[] {
  const lines: string[] = [];
  let [line, used] = ["", 0];
  for (const piece of pieces) {
    const width = widthOf(piece);
    // Space at the end of a line is trimmed later, so it never starts the next.
    if (used > 0 && used + width > columns && !piece.startsWith(" ")) {
      lines.push(line);
      [line, used] = ["", 0];
    }
    line += piece;
    used += width;
  }
  return [...lines, line];
}
