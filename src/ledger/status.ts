import type { ExaminedClaim, Move, Statement, Status, Wager } from "./claim.ts";
import {
  authorsOf,
  citationsOf,
  type Entry,
  isDropped,
  type Ledger,
  lead,
  statementBy,
} from "./ledger.ts";
import { hasMoved, latestMoves } from "./moves.ts";
import { heldPositions, rivalsOf } from "./positions.ts";
import { proofOf, showsDefect } from "./proof.ts";
import { isSpokenAgainst, isVerified, resultOf, scriptsOf, winnersOf } from "./wagers.ts";

/** How one author's words fell, if they did. A co-author's do not fall with them. */
export function fateOf(
  ledger: Ledger,
  entry: Entry,
  statement: Statement,
): "refuted" | "withdrawn" | "old" | undefined {
  if (statement.secondLook?.move === "withdraw") return "withdrawn";
  if (!isUpheld(ledger, entry, statement)) {
    const { seat } = statement;
    if (isSpokenAgainst(ledger, statement) && !mayHaveSlipped(ledger, statement)) return "refuted";
    const wasShown = statementBy(entry, seat) === statement;
    if (wasShown && hasMoved(entry, seat, "withdraw")) return "withdrawn";
  }
  return statement.old ? "old" : undefined;
}

/** It had no chance to mend its evidence, or a finding's broken script might have proved it. */
function mayHaveSlipped(ledger: Ledger, statement: Statement): boolean {
  const isBroken = (wager: Wager) => proofOf(wager).result === "inconclusive";
  if (statement.secondLook?.move === "unanswered") return true;
  return statement.severity !== undefined && scriptsOf(ledger, statement).some(isBroken);
}

/** Whether a result speaks for it: a wager that its author won, or the proof of a finding. */
function isUpheld(ledger: Ledger, entry: Entry, statement: Statement): boolean {
  const isProof = (wager: Wager) => statement.severity !== undefined && showsDefect(proofOf(wager));
  const isWon = (wager: Wager) =>
    wager.claim === entry.id &&
    (wager.statement ?? statement.id) === statement.id &&
    winnersOf(wager).includes(statement.seat);
  return scriptsOf(ledger, statement).some(isProof) || ledger.wagers.some(isWon);
}

export const standingStatements = (ledger: Ledger, entry: Entry) =>
  entry.statements.filter((statement) => !fateOf(ledger, entry, statement));

/** The statement that speaks for a claim, and gives a finding its severity. */
export const speakerOf = (ledger: Ledger, entry: Entry) =>
  standingStatements(ledger, entry)[0] ?? lead(entry);

/** What the checks say of a claim. It is refuted only when no statement of it stands. */
export function settlementOf(
  ledger: Ledger,
  entry: Entry,
): "verified" | "refuted" | "contradicted" | undefined {
  const [speaker] = standingStatements(ledger, entry);
  // The script of a minor point says nothing of a decisive one that was merged with it.
  const lost = entry.statements.filter(
    (statement) => isSpokenAgainst(ledger, statement) && (statement.decisive || !speaker?.decisive),
  );
  if (isVerified(ledger, entry)) return lost.length > 0 ? "contradicted" : "verified";
  if (speaker) return lost.length > 0 ? "contradicted" : undefined;
  const isRefuted = lost.some((statement) => fateOf(ledger, entry, statement) === "refuted");
  return isRefuted ? "refuted" : undefined;
}

/** The first of these wins: a check's result, a withdrawal, an attack, a concession. */
export function statusOf(ledger: Ledger, entry: Entry): Status {
  if (isDropped(entry)) return "dropped";

  const settlement = settlementOf(ledger, entry);
  if (settlement) return settlement === "contradicted" ? "surviving-dissent" : settlement;
  if (isWithdrawn(ledger, entry)) return "overturned";
  // An attack on a co-author's words is moot once only the attacker's own are left.
  const isOpposed = ({ seat, move }: Move) =>
    move === "attack" && standingStatements(ledger, entry).some((made) => made.seat !== seat);
  if (latestMoves(entry).some(isOpposed)) return "surviving-dissent";

  const rivals = livingRivals(ledger, entry);
  if (isConceded(entry)) {
    if (rivals.some(isConceded)) return "surviving-dissent";
    const isUnshown = entry.flags.some((flag) => flag === "unsupported" || flag === "stale");
    return isUnshown ? "open" : "conceded";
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
  return settlement ? settlement === "refuted" : isWithdrawn(ledger, entry);
}

function isWithdrawn(ledger: Ledger, entry: Entry): boolean {
  return entry.statements.every((statement) => fateOf(ledger, entry, statement) === "withdrawn");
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
    const { seat: _, fix: __, ...words } = speakerOf(ledger, entry);
    const wagers = ledger.wagers.filter(({ claim }) => claim === entry.id);
    return {
      ...words,
      id: entry.id,
      seats: authorsOf(entry),
      status: pending && entry.respondents ? "disputed" : statusOf(ledger, entry),
      citations: citationsOf(entry),
      round: entry.round,
      relayedAs: ledger.aliases.get(entry.id),
      statements: [...entry.statements],
      flags: [...entry.flags],
      conflicts: rivalsOf(ledger, entry).map(({ id }) => id),
      dispute: { conflicts: [...entry.conflicts], respondents: entry.respondents?.slice() },
      moves: [...entry.moves],
      checks: wagers.map((wager) => ({ ...wager, result: resultOf(wager) })),
    };
  });
}
