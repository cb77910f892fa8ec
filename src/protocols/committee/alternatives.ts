import type { Alternative } from "../../report/adr.ts";
import type { CommitteeVerdict } from "./verdict.ts";

export function committeeAlternatives(verdict: CommitteeVerdict): Alternative[] {
  const { candidates, chosen, claims, rankings } = verdict;
  return candidates.map(({ id, seat, decision, failureTest, disagreement }) => ({
    name: `${id}: ${decision}`,
    aliases: [id, decision],
    isChosen: chosen.includes(id),
    reasons: claims.filter(({ candidate }) => candidate === id),
    said: [
      ...rankings.filter(({ first }) => first === id).map((by) => `${by.seat} ranked it first.`),
      ...(disagreement ? [`${seat}, on what was still in dispute: ${disagreement}`] : []),
    ],
    wrongIf: [failureTest],
  }));
}
