import { isBy, type Ledger } from "../../ledger/ledger.ts";
import { holdersOf, stanceOf } from "../../ledger/positions.ts";
import { listClaims, stands, statusOf } from "../../ledger/status.ts";
import { silentSeats } from "../examination/silent-seats.ts";
import { claimsFor, decide, type Terms } from "./decide.ts";
import { isGrounded, isShown } from "./footing.ts";
import type { PanelRuling } from "./verdict.ts";

export function adjudicate(ledger: Ledger, terms: Terms, stopped: string): PanelRuling {
  const { hasFiles } = terms;
  const decision = decide(ledger, terms);
  const { position, basis } = decision;
  const isOnMerit = position !== null && basis !== "tie-break";
  return {
    ...decision,
    recommendation: position === null ? null : recommendationFor(ledger, position),
    warnings: [
      ...(isOnMerit ? weaknessesOf(ledger, position, hasFiles) : []),
      ...(hasFiles ? silentSeats(ledger) : []),
    ],
    stances: [...ledger.stances],
    claims: listClaims(ledger),
    rounds: 1 + Math.max(...ledger.stances.map(({ round }) => round)),
    stopped,
  };
}

/** The words of the holder whose decisive claims fared best. */
function recommendationFor(ledger: Ledger, position: string): PanelRuling["recommendation"] {
  const merit = (seat: string) => {
    const own = claimsFor(ledger, position).filter((e) => isBy(e, seat) && stands(ledger, e));
    return own.length + own.filter((entry) => isGrounded(ledger, entry)).length;
  };
  const [best] = holdersOf(ledger, position).toSorted((a, b) => merit(b.name) - merit(a.name));
  const stance = best && stanceOf(ledger, best.name);
  return stance ? { seat: stance.seat, text: stance.recommendation } : null;
}

function weaknessesOf(ledger: Ledger, position: string, hasFiles: boolean): string[] {
  const standing = claimsFor(ledger, position).filter((entry) => stands(ledger, entry));
  const isUngrounded = hasFiles && !standing.some((entry) => isGrounded(ledger, entry));
  const isExamined = standing.some(
    (entry) => statusOf(ledger, entry) !== "open" || isShown(ledger, entry),
  );
  return [
    ...(isExamined ? [] : ["Weak: same answer, separate reasons, not examined."]),
    ...(isUngrounded ? ["Weak: ungrounded. No claim that it rests on has a checked quote."] : []),
  ];
}
