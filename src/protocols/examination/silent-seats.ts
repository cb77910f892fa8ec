import { hasPassed } from "../../ledger/citation.ts";
import type { Ledger } from "../../ledger/ledger.ts";

/** A warning for each seat with no passed citation. */
export function silentSeats({ seats, entries }: Ledger): string[] {
  const said = entries.flatMap(({ statements, moves }) => [...statements, ...moves]);
  const shown = said.filter(({ citations }) => citations.some(hasPassed)).map(({ seat }) => seat);
  return withoutEvidence(
    seats.map(({ name }) => name),
    shown,
  );
}

/** A warning for each of `seats` that is not among those that have `shown` some. */
export function withoutEvidence(seats: readonly string[], shown: readonly string[]): string[] {
  return seats
    .filter((seat) => !shown.includes(seat))
    .map((seat) => `${seat} showed no evidence: it gave no quote that passed.`);
}
