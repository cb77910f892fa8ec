import { failureFromWords } from "../../seats/failure-words.ts";
import type { CritiqueAnswer } from "./answers.ts";

const NUMBERED_POINT = /^(?=(?:#+ )?(?:\*\*)?\d+[.)](?:\*\*)? )/m;

/** Longer text is a critique, even if it holds the words of a refusal. */
const LONGEST_REFUSAL = 200;

/**
 * A critique that came back from a chat window as prose. Every word is kept and must be answered:
 * each numbered point is an objection, and text with no such points is a single one.
 */
export function pastedCritique(
  text: string,
  claims: readonly string[],
): CritiqueAnswer | undefined {
  // JSON that was cut off, or the packet itself, must not pass for prose.
  if (/"(?:objections|assessment)"\s*:/.test(text)) return undefined;
  if (text.length <= LONGEST_REFUSAL && failureFromWords(text)?.kind === "refused")
    return undefined;

  const pieces = text.trim().split(NUMBERED_POINT);
  const opening = NUMBERED_POINT.test(pieces[0] ?? "") ? "" : pieces.shift();
  const points = pieces.length > 1 ? pieces.with(0, `${opening}${pieces[0]}`) : [text];
  return {
    assessment: null,
    objections: points.map((point) => ({
      against: claims.filter((id) => new RegExp(`\\b${id}\\b`, "i").test(point)),
      objection: point.trim(),
      material: true,
      settledBy: null,
    })),
  };
}
