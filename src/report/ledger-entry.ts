import type { Claim } from "../ledger/claim.ts";
import { evidence } from "./blocks.ts";
import type { Block } from "./view.ts";

/** A claim of any protocol, with its evidence and every move on it. */
export function ledgerEntry({ id, status, claim, seats, citations, moves }: Claim): Block {
  const history = moves.map(({ round, seat, move, reason }): Block => {
    return { kind: "text", text: `Round ${round}, ${seat}, ${move}: ${reason}`, move };
  });
  const blocks = [...evidence(citations), ...history];
  return {
    kind: "claim",
    id,
    status,
    text: claim,
    byline: [...seats, status],
    blocks,
  };
}
