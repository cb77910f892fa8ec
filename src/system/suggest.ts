import { closest, distance } from "fastest-levenshtein";

/** What to say about a mistyped word: the valid one it is close to, or else all of them. */
export function suggest(typed: string, valid: readonly string[]): string {
  const lower = valid.map((word) => word.toLowerCase());
  const nearest = closest(typed.toLowerCase(), lower);
  const word = valid[lower.indexOf(nearest)];
  const isClose = distance(typed.toLowerCase(), nearest) <= Math.ceil(nearest.length / 2);
  return isClose ? `Did you mean "${word}"?` : `The nearest is "${word}", of ${valid.join(", ")}.`;
}
