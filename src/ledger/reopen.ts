import type { ExaminedClaim } from "./claim.ts";
import {
  type Entry,
  emptyLedger,
  isBy,
  isDecisive,
  isInPlay,
  type Ledger,
  type Stance,
  wagerId,
} from "./ledger.ts";
import { spellingOf } from "./positions.ts";
import { proofOf, showsDefect } from "./proof.ts";
import { hasFallen, settlementOf } from "./status.ts";
import { scriptsOf } from "./wagers.ts";

interface Listed {
  claims: readonly ExaminedClaim[];
  stances?: readonly Stance[];
}

/** The ledger that a verdict was written from. */
export function ledgerOf(
  seats: Ledger["seats"],
  { claims, stances = [] }: Listed,
  idPrefix?: string,
): Ledger {
  const numberOf = ({ id }: { id: string }) => Number(/\d+$/.exec(id)?.[0]);
  const synonyms = stances.flatMap(({ words, position }): [string, string][] =>
    words === undefined ? [] : [[spellingOf(words), position]],
  );
  const aliases = claims.flatMap(({ id, relayedAs }): [string, string][] =>
    relayedAs ? [[id, relayedAs]] : [],
  );
  const wagers = claims.flatMap(({ checks }) => checks.map(({ result: _, ...wager }) => wager));
  return {
    ...emptyLedger(seats, idPrefix),
    stances,
    entries: claims.flatMap(entryFrom),
    wagers: wagers.toSorted((a, b) => numberOf(a) - numberOf(b)),
    synonyms: new Map(synonyms),
    aliases: new Map(aliases),
  };
}

function entryFrom(claim: ExaminedClaim): Entry[] {
  const { id, round, flags, moves } = claim;
  const [first, ...rest] = claim.statements;
  if (!first) return [];
  // Format 1 did not store the dispute, but every respondent had to make a move.
  const responses = moves.filter(({ move }) => move === "attack" || move === "concede");
  const movers = [...new Set(responses.map(({ seat }) => seat))];
  const { conflicts, respondents } = claim.dispute ?? {
    conflicts: claim.conflicts,
    respondents: movers.length > 0 ? movers : undefined,
  };
  return [{ id, round, statements: [first, ...rest], flags, conflicts, respondents, moves }];
}

/** Puts to the other seats the claim that the user asks `about`, and any that came too late. */
export function reopenDisputes(ledger: Ledger, about?: string): Ledger {
  const isLate = (entry: Entry) =>
    entry.round > 0 && isDecisive(entry) && !hasFallen(ledger, entry);
  const entries = ledger.entries.map((entry) => {
    if (!isInPlay(entry) || !(entry.id === about || isLate(entry))) return entry;
    const respondents = ledger.seats
      .map(({ name }) => name)
      .filter((seat) => !isBy(entry, seat) || entry.respondents?.includes(seat));
    return respondents.length > 0 ? { ...entry, respondents } : entry;
  });
  return { ...ledger, entries };
}

function isShownByScript(ledger: Ledger, entry: Entry): boolean {
  const scripts = entry.statements.flatMap((statement) => scriptsOf(ledger, statement));
  return (
    settlementOf(ledger, entry) === "verified" ||
    scripts.some((wager) => showsDefect(proofOf(wager)))
  );
}

/**
 * Takes back what was said in `round` against a claim that a script had shown. One that a script
 * refuted needs no such guard, as no move outranks that.
 */
export function keepResults(before: Ledger, after: Ledger, round: number) {
  const shown = before.entries.filter((e) => isShownByScript(before, e)).map(({ id }) => id);
  const against = ({ id, moves }: Entry) =>
    moves.filter(
      (made) =>
        shown.includes(id) && made.round === round && ["attack", "withdraw"].includes(made.move),
    );
  const entries = after.entries.map((entry) => {
    const undone = against(entry);
    return { ...entry, moves: entry.moves.filter((move) => !undone.includes(move)) };
  });
  const wagers = after.wagers
    .filter((wager) => !(wager.round === round && shown.includes(wager.claim)))
    // The next wager is numbered by their count.
    .map((wager, at) => (wager.round === round ? { ...wager, id: wagerId(after, at) } : wager));
  return {
    ledger: { ...after, entries, wagers },
    overruled: after.entries.flatMap((entry) =>
      against(entry).map((m) => ({ ...m, id: entry.id })),
    ),
  };
}
