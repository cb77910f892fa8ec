import { type CheckedCitation, hasPassed } from "../ledger/citation.ts";
import { findingOf, placeOf } from "./citation-text.ts";

/** Citations in brackets, to follow a sentence whose lines are not worth printing. */
export function placesOf(citations: readonly CheckedCitation[]): string {
  const checked = new Set(citations.filter(hasPassed).map(placeOf));
  const parts = [
    ...(checked.size > 0 ? [`checked: ${[...checked].join(", ")}`] : []),
    ...citations
      .filter((one) => !hasPassed(one))
      .map((one) => `${placeOf(one)}, ${findingOf(one)}`),
  ];
  return parts.length > 0 ? ` (${parts.join("; ")})` : "";
}
