import { type Entry, isDecisive, type Ledger, lead, type Stance } from "./ledger.ts";

/** It abstains, and never wins. */
export const UNDECIDED = "undecided";

export const reservedPositions = ["yes", "no", UNDECIDED];

/** Case and a full stop mean nothing in plain words. In a value such as `'Ab'` they do. */
export function spellingOf(position: string): string {
  const text = position.trim();
  const isPlain = /^[\p{L}\p{N}\s-]+[.!]?$/u.test(text);
  return isPlain ? text.toLowerCase().replace(/[.!]$/, "").replace(/\s+/g, " ") : text;
}

/** The one spelling that the ledger uses for a position. */
export function nameOfPosition(ledger: Ledger, position: string): string {
  const known = [...reservedPositions, ...ledger.stances.map((stance) => stance.position)];
  const spelling = spellingOf(position);
  const synonym = ledger.synonyms.get(spelling);
  return synonym ?? known.find((other) => spellingOf(other) === spelling) ?? position.trim();
}

export function takeStance(ledger: Ledger, stance: Stance): Ledger {
  const position = nameOfPosition(ledger, stance.position);
  return { ...ledger, stances: [...ledger.stances, named(stance, position)] };
}

function named(stance: Stance, position: string): Stance {
  const isOwn = spellingOf(position) === spellingOf(stance.position);
  return { ...stance, position, ...(!isOwn && { words: stance.position }) };
}

/** Gives each group of positions the name of its first. */
export function unifyPositions(ledger: Ledger, groups: readonly string[][]): Ledger {
  const synonyms = new Map(
    groups.flatMap(([first = "", ...rest]) => rest.map((other) => [spellingOf(other), first])),
  );
  const rename = <Held extends { position?: string }>(held: Held): Held => {
    const position = synonyms.get(spellingOf(held.position ?? ""));
    return position ? { ...held, position } : held;
  };
  const entries = ledger.entries.map((entry): Entry => {
    const [first, ...rest] = entry.statements;
    return { ...entry, statements: [rename(first), ...rest.map(rename)] };
  });
  const stances = ledger.stances.map((stance) => named(stance, rename(stance).position));
  return { ...ledger, synonyms, stances, entries };
}

export function stanceOf(ledger: Ledger, seat: string): Stance | undefined {
  return ledger.stances.findLast((stance) => stance.seat === seat);
}

export function holdersOf(ledger: Ledger, position: string): Ledger["seats"] {
  return ledger.seats.filter(({ name }) => stanceOf(ledger, name)?.position === position);
}

/** Two families; or two seats, where the user allowed a run of one family. */
export function areIndependent(ledger: Ledger, seats: Ledger["seats"]): boolean {
  const families = (some: Ledger["seats"]) => new Set(some.map(({ family }) => family)).size;
  return seats.length > 1 && families(seats) >= Math.min(2, families(ledger.seats));
}

/** The positions that some seat holds now. */
export function heldPositions(ledger: Ledger): string[] {
  const held = ledger.seats.flatMap(({ name }) => stanceOf(ledger, name)?.position ?? []);
  return [...new Set(held)].filter((position) => position !== UNDECIDED);
}

/** The position that a decisive claim argues for. */
export function sideOf(entry: Entry): string | undefined {
  const { position } = lead(entry);
  return isDecisive(entry) && position !== UNDECIDED ? position : undefined;
}

/**
 * The claims that cannot stand together with this one. Decisive claims of two positions are
 * rivals even if the clerk named no conflict for either, so a silent clerk cannot void a wager.
 */
export function rivalsOf(ledger: Ledger, entry: Entry): Entry[] {
  const named = ledger.entries.filter((other) => entry.conflicts.includes(other.id));
  const side = (claim: Entry) =>
    claim.respondents && claim.conflicts.length === 0 ? sideOf(claim) : undefined;
  if (!side(entry)) return named;
  return ledger.entries.filter((other) => side(other) && side(other) !== side(entry));
}
