import { type NumberedText, numberLines } from "./numbered-text.ts";

/** The end of one line of a cell and the start of the next, or an escape. */
const ENCODED = /\\n"(?<between>\s*,\s*)"|\\(?:u[\da-fA-F]{4}|["\\/nrt])/g;

/** A notebook with its cells as the code that they are, on the lines that they have in its JSON. */
export function cellsAsCode({ text }: NumberedText): NumberedText {
  return numberLines(
    text.replace(ENCODED, (encoded, between?: string) =>
      between ? between.replace(",", " ") : JSON.parse(`"${encoded}"`).replace(/[\r\n]/, " "),
    ),
  );
}
