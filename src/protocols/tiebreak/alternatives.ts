import type { Alternative } from "../../report/adr.ts";
import { caseOf } from "../debate/alternatives.ts";
import type { TiebreakVerdict } from "./verdict.ts";

export function tiebreakAlternatives(verdict: TiebreakVerdict): Alternative[] {
  const { condition, sides, winner } = verdict;
  const compared = condition.kind === "scores" ? condition.standings : condition.reviews;
  return compared.map(({ name }) => {
    const side = Object.keys(sides).find((label) => sides[label] === name);
    return { name, isChosen: name === winner, reasons: caseOf(verdict, side) };
  });
}
