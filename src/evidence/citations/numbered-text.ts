/** A file's text with Unix line ends, and the way between its offsets and its line numbers. */
export interface NumberedText {
  readonly text: string;
  readonly lineCount: number;
  /** Past the last line, this is the end of the text. */
  startOf(line: number): number;
  lineAt(offset: number): number;
}

export function numberLines(raw: string): NumberedText {
  // Like git and editors, count a lone carriage return only in a file that has no other line end.
  const text = raw.replace(/^\uFEFF/, "").replaceAll(raw.includes("\n") ? "\r\n" : "\r", "\n");
  const starts: number[] = [];
  for (let at = 0; at < text.length; at = text.indexOf("\n", at) + 1 || text.length) {
    starts.push(at);
  }
  const startOf = (line: number) => starts[Math.max(line, 1) - 1] ?? text.length;

  function lineAt(offset: number): number {
    let low = 1;
    let high = starts.length;
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (startOf(middle) <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  return { text, lineCount: starts.length, startOf, lineAt };
}
