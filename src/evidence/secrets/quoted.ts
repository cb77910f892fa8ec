import { MASK, MASKS } from "./mask.ts";
import { isDistinctive } from "./placeholder.ts";

const STRING_OR_WORD = /(?<=["'`])[^\s"'`]+(?=["'`])|[\w+!@#$%^&*-]+/g;

/**
 * A text as a run may have shown it to the author of a quote. That run also masked the secrets that
 * it knew from other files, so whatever could be one, and is not in the quote, reads as a mask.
 */
export function asQuoted(text: string, quote: string): string {
  return text
    .replace(MASKS, MASK)
    .replace(STRING_OR_WORD, (word) =>
      isDistinctive(word) && !quote.includes(word) ? MASK : word,
    );
}
