import { hasPassed } from "../../ledger/citation.ts";
import type { Statement, Wager } from "../../ledger/claim.ts";
import { citationsOf, type Entry, isDropped, type Ledger } from "../../ledger/ledger.ts";
import { proofOf } from "../../ledger/proof.ts";
import { isVerified, resultOf, scriptsOf, winnersOf } from "../../ledger/wagers.ts";

/** A script came out as this claim says, whether or not anyone bet against it. */
export function isShown(ledger: Ledger, entry: Entry): boolean {
  const scripts = entry.statements.flatMap((statement) => scriptsOf(ledger, statement));
  return isVerified(ledger, entry) || scripts.some((wager) => resultOf(wager) === "uncontested");
}

export function isGrounded(ledger: Ledger, entry: Entry): boolean {
  const kept = entry.moves.filter(({ move }) => move === "keep" || move === "concede");
  const quotes = [...citationsOf(entry), ...kept.flatMap(({ citations }) => citations)];
  return quotes.some(hasPassed) || isShown(ledger, entry);
}

/** It says that the project's files show it, and nothing was found to. */
export function isHollow(ledger: Ledger, entry: Entry): boolean {
  const restsOnFiles = ({ basis, uncited }: Statement) => basis === "artifact" || uncited;
  const decisive = entry.statements.filter((statement) => statement.decisive);
  return decisive.every(restsOnFiles) && !isGrounded(ledger, entry);
}

/** What failed of a claim's evidence, unless its author gave it up on being shown so. */
export function slipOf(ledger: Ledger, entry: Entry): "quotes" | "script" | "bet" | undefined {
  const kept = entry.statements.filter((s) => s.secondLook?.move !== "withdraw");
  if (kept.length > 0 && isDropped(entry)) return "quotes";
  const scripts = kept.flatMap((statement) => scriptsOf(ledger, statement));
  if (scripts.some((wager) => proofOf(wager).result === "inconclusive")) return "script";
  return scripts.some(isMisbet) ? "bet" : undefined;
}

/** The script went against its author, and yet nobody who bet against it named that line. */
function isMisbet(wager: Wager): boolean {
  const isBetOn = wager.bets.some(({ prediction }) => prediction);
  return isBetOn && proofOf(wager).result === "not-reproduced" && winnersOf(wager).length === 0;
}
