import { hasPassed } from "../../ledger/citation.ts";
import type { Ledger } from "../../ledger/ledger.ts";

/** A warning for each seat with no passed citation, in the ledger or `elsewhere`. */
export function silentSeats({ seats, entries }: Ledger, elsewhere: string[] = []): string[] {
  const said = entries.flatMap(({ statements, moves }) => [...statements, ...moves]);
  const shown = said.filter(({ citations }) => citations.some(hasPassed)).map(({ seat }) => seat);
  return seats
    .filter(({ name }) => !shown.includes(name) && !elsewhere.includes(name))
    .map(({ name }) => `${name} showed no evidence: it gave no quote that passed.`);
}
