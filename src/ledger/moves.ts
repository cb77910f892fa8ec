import { hasPassed } from "./citation.ts";
import type { Move } from "./claim.ts";
import { amend, citationsOf, type Entry, entryOf, type Ledger } from "./ledger.ts";
import { rivalsOf } from "./positions.ts";

/** Records a move. Enter a seat's concessions before its withdrawals, which they may explain. */
export function makeMove(ledger: Ledger, id: string, move: Omit<Move, "movedBy">): Ledger {
  const entry = entryOf(ledger, id);
  const givesWay = move.move === "concede" || move.move === "withdraw";
  const movedBy = sawEvidence(ledger, entry, move) ? "evidence" : "argument";
  // A doubt about a claim's evidence is lifted only by evidence that it did not have.
  const isMended = move.move !== "attack" && move.move !== "withdraw" && addsEvidence(entry, move);
  return amend(ledger, id, ({ moves, flags }) => ({
    moves: [...moves, givesWay ? { ...move, movedBy } : move],
    flags: isMended ? [] : flags,
  }));
}

/** Each seat's last word on a claim. */
export function latestMoves({ moves }: Entry): Move[] {
  return [...new Map(moves.map((move) => [move.seat, move])).values()];
}

export function hasMoved(entry: Entry, seat: string, move: Move["move"]): boolean {
  return entry.moves.findLast((made) => made.seat === seat)?.move === move;
}

function addsEvidence(entry: Entry, { citations }: Pick<Move, "citations">): boolean {
  const had = entry.flags.includes("stale") ? [] : citationsOf(entry).filter(hasPassed);
  return citations
    .filter(hasPassed)
    .some(({ path, lines }) => !had.some((old) => old.path === path && old.lines === lines));
}

function sawEvidence(ledger: Ledger, entry: Entry, move: Omit<Move, "movedBy">): boolean {
  const isGrounded = (claim: Entry) => citationsOf(claim).some(hasPassed);
  if (move.citations.some(hasPassed)) return true;
  if (move.move === "concede") return isGrounded(entry);
  const attacks = entry.moves.filter((made) => made.move === "attack" && made.round < move.round);
  return (
    attacks.some(({ citations }) => citations.some(hasPassed)) ||
    rivalsOf(ledger, entry).some((r) => hasMoved(r, move.seat, "concede") && isGrounded(r))
  );
}
