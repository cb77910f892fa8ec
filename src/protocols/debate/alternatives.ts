import type { Alternative } from "../../report/adr.ts";
import { bestFirst, distinct, ofKind } from "./item.ts";
import type { DebateVerdict, Proceedings } from "./verdict.ts";

/** Only a contest and a synthesis choose among alternatives. */
export function debateAlternatives(verdict: DebateVerdict): Alternative[] {
  const { result, winner, claims } = verdict;
  if (result.kind === "contest") {
    return [
      {
        name: "yes",
        aliases: ["for", "ship"],
        isChosen: winner === "for",
        reasons: caseOf(verdict, "for"),
      },
      {
        name: "no",
        aliases: ["against", "dont"],
        isChosen: winner === "against",
        reasons: caseOf(verdict, "against"),
      },
    ];
  }
  return distinct(ofKind(claims, "proposal", "hybrid")).map((item) => ({
    name: `${item.id}: ${item.claim}`,
    aliases: [item.id],
    isChosen: item.id === winner,
    reasons: [item],
  }));
}

/** The arguments of one side, the strongest first. */
export const caseOf = ({ claims }: Proceedings, side: string | undefined) =>
  bestFirst(distinct(ofKind(claims, "argument"))).filter(({ role }) => role === side);
