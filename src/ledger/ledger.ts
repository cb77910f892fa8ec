import type { Check } from "./check.ts";
import { type CheckedCitation, hasPassed, weighEvidence } from "./citation.ts";
import type { Flag, Move, Statement, Wager } from "./claim.ts";

/** All claims of a run and all that happened to them. Statuses are derived, never stored. */
export interface Ledger {
  readonly seats: readonly { name: string; family: string }[];
  readonly stances: readonly Stance[];
  readonly entries: readonly Entry[];
  readonly wagers: readonly Wager[];
  /** Free-worded positions whose holders agreed that they mean the same as another. */
  readonly synonyms: ReadonlyMap<string, string>;
  /** The id under which seats see a claim or a wager. It does not show the author. */
  readonly aliases: ReadonlyMap<string, string>;
  /** Starts every id, where a run keeps several ledgers. */
  readonly idPrefix: string;
  /** By letter: how many numbers the ids of earlier runs have taken. */
  readonly used?: Readonly<Record<string, number>>;
}

export interface Stance {
  seat: string;
  round: number;
  position: string;
  /** The seat's own name for it, where it was merged with another. */
  words?: string;
  /** Whether the seat found that the brief proposes an action. */
  proposes?: boolean;
  recommendation: string;
}

export interface Entry {
  id: string;
  round: number;
  /** The weightiest first. */
  statements: readonly [Statement, ...Statement[]];
  flags: readonly Flag[];
  conflicts: readonly string[];
  /** Set on a disputed claim: the seats that must attack or concede it. */
  respondents?: readonly string[];
  moves: readonly Move[];
}

/** A claim as it leaves a seat's answer, with its citations checked. */
export type Draft = Omit<Statement, "id" | "seat"> & { check: Check | null };

export function emptyLedger(seats: Ledger["seats"], idPrefix = ""): Ledger {
  const [synonyms, aliases] = [new Map(), new Map()];
  return { seats, stances: [], entries: [], wagers: [], synonyms, aliases, idPrefix };
}

export const lead = (entry: Entry) => entry.statements[0];
export const authorsOf = (entry: Entry) => [...new Set(entry.statements.map(({ seat }) => seat))];
export const isBy = (entry: Entry, seat: string) => authorsOf(entry).includes(seat);
export const isDecisive = (entry: Entry) => lead(entry).decisive;
export const isDropped = (entry: Entry) => weighEvidence(lead(entry).citations) === "failed";

/** A claim that may be relayed. */
export const isInPlay = (entry: Entry) =>
  !isDropped(entry) &&
  !entry.flags.includes("past-cap") &&
  lead(entry).secondLook?.move !== "withdraw";

/** The words that a seat is shown as its own, and so the only ones that it can give up. */
export const statementBy = (entry: Entry, seat: string) =>
  entry.statements.find((statement) => statement.seat === seat);

export const quoteFlags = (citations: readonly CheckedCitation[]): Flag[] =>
  weighEvidence(citations) === "mixed" ? ["struck"] : [];

/** The citations of all its authors, each place once. */
export function citationsOf(entry: Entry): CheckedCitation[] {
  const all = entry.statements.flatMap(({ citations }) => citations);
  const place = (citation: CheckedCitation) =>
    JSON.stringify([citation.path, citation.lines, hasPassed(citation) || citation.quote]);
  return all.filter((a, index) => all.findIndex((b) => place(a) === place(b)) === index);
}

export function entryOf(ledger: Ledger, id: string): Entry {
  const entry = ledger.entries.find((candidate) => candidate.id === id);
  if (!entry) throw new Error(`The ledger has no claim ${id}.`);
  return entry;
}

export function amend(
  ledger: Ledger,
  id: string,
  change: (entry: Entry) => Partial<Entry>,
): Ledger {
  const entries = ledger.entries.map((entry) =>
    entry.id === id ? { ...entry, ...change(entry) } : entry,
  );
  return { ...ledger, entries };
}

/** The id of a seat's claim: its letter in the order of seats, and a number from 1. */
export function claimId(seatIndex: number, number: number): string {
  return `${letterOf(seatIndex)}${number}`;
}

const letterOf = (seatIndex: number) => String.fromCharCode("A".charCodeAt(0) + seatIndex);

/** Enters every claim. Those past `cap` are kept, unexamined; decisive ones count first. */
export function enterClaims(
  ledger: Ledger,
  { seat, round, cap }: { seat: string; round: number; cap: number },
  drafts: readonly Draft[],
): Ledger {
  const seatIndex = ledger.seats.findIndex(({ name }) => name === seat);
  const made = ledger.entries.flatMap((entry) => entry.statements).filter((s) => s.seat === seat);
  const taken = made.length + (ledger.used?.[letterOf(seatIndex)] ?? 0);
  const sound = drafts.filter(({ citations }) => weighEvidence(citations) !== "failed");
  const pastCap = new Set(
    sound.toSorted((a, b) => Number(b.decisive) - Number(a.decisive)).slice(cap),
  );

  const entries = drafts.map((draft, index): Entry => {
    const { check: _, ...words } = draft;
    const id = ledger.idPrefix + claimId(seatIndex, taken + index + 1);
    const isUncited = words.basis === "artifact" && words.citations.length === 0;
    const statement: Statement = {
      id,
      seat,
      ...words,
      ...(isUncited && { basis: "assumption", uncited: true }),
    };
    const flags = quoteFlags(words.citations);
    if (pastCap.has(draft)) flags.push("past-cap");
    return { id, round, statements: [statement], flags, conflicts: [], moves: [] };
  });

  let next: Ledger = { ...ledger, entries: [...ledger.entries, ...entries] };
  for (const [index, entry] of entries.entries()) {
    // A first round's failed quote may yet be mended, so its script is tried too.
    const counts = isInPlay(entry) || (round === 0 && isDropped(entry));
    const check = counts && drafts[index]?.check;
    if (!check) continue;
    const { id } = entry;
    next = proposeCheck(next, { seat, round, claim: id, statement: id, side: "for", check });
  }
  return next;
}

export const wagerId = ({ idPrefix, used }: Ledger, index: number) =>
  `${idPrefix}W${(used?.W ?? 0) + index + 1}`;

export function proposeCheck(ledger: Ledger, wager: Omit<Wager, "id" | "bets">): Ledger {
  const id = wagerId(ledger, ledger.wagers.length);
  return { ...ledger, wagers: [...ledger.wagers, { id, ...wager, bets: [] }] };
}

/** Numbers the new claims and attacking checks in an order that shows nothing of their authors. */
export function assignAliases(ledger: Ledger, shuffle: (ids: string[]) => string[]): Ledger {
  const attacks = ledger.wagers.filter(({ side }) => side === "against");
  const ids = [...ledger.entries.filter(isInPlay), ...attacks].map(({ id }) => id);
  const aliases = new Map(ledger.aliases);
  // A ledger that was read from a verdict has gaps in its numbers.
  let last = Math.max(0, ...[...aliases.values()].map((alias) => Number(alias.slice(1))));
  for (const id of shuffle(ids.filter((known) => !aliases.has(known))))
    aliases.set(id, `k${++last}`);
  return { ...ledger, aliases };
}

export function aliasOf(ledger: Ledger, { id }: { id: string }): string {
  const alias = ledger.aliases.get(id);
  if (!alias) throw new Error(`${id} may not be relayed.`);
  return alias;
}

export function idOf(ledger: Ledger, alias: string): string {
  const [id] = [...ledger.aliases].find(([, known]) => known === alias) ?? [];
  if (!id) throw new Error(`Nothing was relayed as ${alias}.`);
  return id;
}
