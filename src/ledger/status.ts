import type { ExaminedClaim, Status } from "./claim.ts";
import { authorsOf, citationsOf, type Entry, isDropped, type Ledger, lead } from "./ledger.ts";
import { hasMoved, latestMoves } from "./moves.ts";
import { heldPositions, rivalsOf } from "./positions.ts";
import { resultOf, settlementOf } from "./wagers.ts";

/** A check beats a withdrawal, that an attack, and that a concession. */
export function statusOf(ledger: Ledger, entry: Entry): Status {
  if (isDropped(entry)) return "dropped";

  const settlement = settlementOf(ledger, entry);
  if (settlement) return settlement === "contradicted" ? "surviving-dissent" : settlement;
  if (isWithdrawn(entry)) return "overturned";
  if (latestMoves(entry).some(({ move }) => move === "attack")) return "surviving-dissent";

  const rivals = livingRivals(ledger, entry);
  if (isConceded(entry)) {
    if (rivals.some(isConceded)) return "surviving-dissent";
    return entry.flags.includes("unsupported") ? "open" : "conceded";
  }
  if (rivals.length > 0) return "surviving-dissent";
  return isAgreed(ledger, entry) ? "agreed-r0" : "open";
}

/** Whether a position may rest on this claim. */
export function stands(ledger: Ledger, entry: Entry): boolean {
  const status = statusOf(ledger, entry);
  if (status === "open") return entry.flags.length === 0;
  return status === "agreed-r0" || status === "conceded" || status === "verified";
}

export function hasFallen(ledger: Ledger, entry: Entry): boolean {
  const settlement = settlementOf(ledger, entry);
  return settlement ? settlement === "refuted" : isWithdrawn(entry);
}

function isWithdrawn(entry: Entry): boolean {
  return authorsOf(entry).every((seat) => hasMoved(entry, seat, "withdraw"));
}

function isConceded(entry: Entry): boolean {
  const { respondents = [] } = entry;
  return respondents.length > 0 && respondents.every((seat) => hasMoved(entry, seat, "concede"));
}

/** Claims that are rivals only by their positions stop being so once the seats agree. */
function livingRivals(ledger: Ledger, entry: Entry): Entry[] {
  if (entry.conflicts.length === 0 && heldPositions(ledger).length < 2) return [];
  return rivalsOf(ledger, entry).filter((rival) => !hasFallen(ledger, rival));
}

/** Seats of one family share their mistakes, so their agreement is not independent. */
function isAgreed(ledger: Ledger, entry: Entry): boolean {
  return (
    authorsOf(entry).length === ledger.seats.length &&
    new Set(ledger.seats.map(({ family }) => family)).size > 1 &&
    !entry.respondents &&
    entry.flags.length + entry.conflicts.length === 0
  );
}

/** Every claim as a verdict lists it. Before cross-examination has ended, pass `pending`. */
export function listClaims(ledger: Ledger, { pending = false } = {}): ExaminedClaim[] {
  return ledger.entries.map((entry) => {
    const { seat: _, ...words } = lead(entry);
    const wagers = ledger.wagers.filter(({ claim }) => claim === entry.id);
    return {
      ...words,
      seats: authorsOf(entry),
      status: pending && entry.respondents ? "disputed" : statusOf(ledger, entry),
      citations: citationsOf(entry),
      round: entry.round,
      relayedAs: ledger.aliases.get(entry.id),
      statements: [...entry.statements],
      flags: [...entry.flags],
      conflicts: rivalsOf(ledger, entry).map(({ id }) => id),
      moves: [...entry.moves],
      checks: wagers.map((wager) => ({ ...wager, result: resultOf(wager) })),
    };
  });
}
