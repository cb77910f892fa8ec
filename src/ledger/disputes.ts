import {
  amend,
  authorsOf,
  type Entry,
  entryOf,
  isBy,
  isDecisive,
  isInPlay,
  type Ledger,
  lead,
} from "./ledger.ts";
import { heldPositions, sideOf, stanceOf } from "./positions.ts";

/** What the clerk found, in claim ids. */
export interface Findings {
  same: readonly string[][];
  conflicts: readonly string[][];
  unsupported: readonly string[];
}

/** Applies the clerk's findings, within the bounds that keep it from adding or hiding anything. */
export function applyFindings(ledger: Ledger, findings: Findings): Ledger {
  const pairs = findings.conflicts.flatMap((ids) =>
    ids.flatMap((a) => ids.filter((b) => a !== b).map((b) => [a, b] as const)),
  );
  const inConflict = (a: string, b: string) => pairs.some(([x, y]) => x === a && y === b);

  let next = [...new Set(findings.unsupported)].reduce(
    (flagged, id) => amend(flagged, id, ({ flags }) => ({ flags: [...flags, "unsupported"] })),
    ledger,
  );
  for (const ids of withoutChains(findings.same)) {
    if (ids.some((a) => ids.some((b) => inConflict(a, b)))) continue;
    const group = next.entries.filter(({ id }) => ids.includes(id));
    next = splitBySide(next, group).reduce(merge, next);
  }
  return pairs.reduce((marked, [a, b]) => addConflict(marked, a, b), next);
}

/** Each item stays in the first group that names it: A=B and B=C do not make A=C. */
export function withoutChains(groups: readonly string[][]): string[][] {
  const taken = new Set<string>();
  return groups.flatMap((group) => {
    const free = [...new Set(group)].filter((id) => !taken.has(id));
    if (free.length < 2) return [];
    for (const id of free) taken.add(id);
    return [free];
  });
}

/** Where positions differ, a decisive claim merges only within its own position. */
function splitBySide(ledger: Ledger, group: Entry[]): Entry[][] {
  if (heldPositions(ledger).length < 2) return [group];
  const sides = new Set(group.map(sideOf));
  const keyOf = (entry: Entry) => {
    const { position } = lead(entry);
    return sides.has(position) ? position : undefined;
  };
  return [...new Set(group.map(keyOf))].map((key) => group.filter((e) => keyOf(e) === key));
}

function merge(ledger: Ledger, group: Entry[]): Ledger {
  const weight = (entry: Entry) =>
    Number(isDecisive(entry)) + Number(Boolean(sideOf(entry))) + (lead(entry).severity ?? 0);
  const [first, ...rest] = group.toSorted((a, b) => weight(b) - weight(a));
  if (!first) return ledger;

  const merged = amend(ledger, first.id, ({ statements }) => ({
    statements: [...statements, ...rest.flatMap((entry) => entry.statements)],
    flags: [...new Set(group.flatMap(({ flags }) => flags))],
  }));
  const absorbed = new Set(rest.map(({ id }) => id));
  return {
    ...merged,
    entries: merged.entries.filter(({ id }) => !absorbed.has(id)),
    wagers: merged.wagers.map((w) => (absorbed.has(w.claim) ? { ...w, claim: first.id } : w)),
  };
}

function addConflict(ledger: Ledger, from: string, to: string): Ledger {
  const holding = (id: string) =>
    ledger.entries.find(({ statements }) => statements.some((statement) => statement.id === id));
  const [a, b] = [holding(from), holding(to)];
  if (!a || !b || a.conflicts.includes(b.id)) return ledger;
  // A seat has nobody to dispute its own two claims with.
  if (new Set([...authorsOf(a), ...authorsOf(b)]).size === 1) return ledger;
  return amend(ledger, a.id, ({ conflicts }) => ({ conflicts: [...conflicts, b.id] }));
}

export const isInDoubt = (entry: Entry) => entry.flags.length > 0 || entry.conflicts.length > 0;

/** Sends claims to cross-examination, each with the seats that must answer it. */
export function dispute(
  ledger: Ledger,
  isDisputed: (entry: Entry) => boolean,
  mustAnswer: (entry: Entry, seat: string) => boolean,
): Ledger {
  const entries = ledger.entries.map((entry) => {
    if (!isInPlay(entry) || !isDisputed(entry)) return entry;
    const seats = ledger.seats.map(({ name }) => name);
    return { ...entry, respondents: seats.filter((seat) => mustAnswer(entry, seat)) };
  });
  return { ...ledger, entries };
}

/** The panel's rule. Nothing is disputed unless something decisive is. */
export function disputePositions(ledger: Ledger, { clerkFailed = false } = {}): Ledger {
  const differ = heldPositions(ledger).length > 1;
  const isDisputed = (entry: Entry) =>
    isInDoubt(entry) || (isDecisive(entry) && (differ || clerkFailed));
  const matters = (entry: Entry) => isInPlay(entry) && isDecisive(entry) && isDisputed(entry);
  if (!ledger.entries.some(matters)) return ledger;

  return dispute(ledger, isDisputed, (entry, seat) => {
    if (isBy(entry, seat)) return false;
    const own = stanceOf(ledger, seat)?.position;
    const isAlly = entry.statements.some(({ position }) => position === own);
    return !isAlly || entry.conflicts.some((id) => isBy(entryOf(ledger, id), seat));
  });
}

export const hasDisputes = (ledger: Ledger) => ledger.entries.some((entry) => entry.respondents);
