import type { CheckRun } from "./check.ts";
import type { Bet, Wager, WagerResult } from "./claim.ts";
import { authorsOf, type Entry, entryOf, isBy, type Ledger } from "./ledger.ts";
import { rivalsOf } from "./positions.ts";

/** The check that is relayed with a claim. A merged claim may have more, which stay unopposed. */
export function checkFor(ledger: Ledger, entry: Entry): Wager | undefined {
  return ledger.wagers.find(({ claim, side }) => claim === entry.id && side === "for");
}

export function placeBet(ledger: Ledger, id: string, bet: Bet): Ledger {
  const [prediction, unfair] = [bet.prediction?.trim() || null, bet.unfair?.trim() || null];
  if (prediction === null && unfair === null) return ledger;
  return amendWager(ledger, id, ({ bets }) => ({
    bets: [...bets, { seat: bet.seat, prediction, unfair }],
  }));
}

export function recordRun(ledger: Ledger, id: string, run: CheckRun): Ledger {
  return amendWager(ledger, id, () => ({ run }));
}

function amendWager(ledger: Ledger, id: string, change: (wager: Wager) => Partial<Wager>): Ledger {
  const wagers = ledger.wagers.map((w) => (w.id === id ? { ...w, ...change(w) } : w));
  return { ...ledger, wagers };
}

/** Those who accepted the script as fair by predicting another line. */
function takersOf({ bets, check }: Wager): Bet[] {
  return bets.filter(
    ({ prediction, unfair }) => !unfair && prediction && prediction !== check.expect.trim(),
  );
}

export function resultOf(wager: Wager): WagerResult {
  const { run, check, bets } = wager;
  const takers = takersOf(wager);
  if (!run) return takers.length === 0 && bets.some(({ unfair }) => unfair) ? "vetoed" : "waiting";
  if (run.ending !== "completed") return "failed-to-run";

  const asExpected = run.lastLine === check.expect.trim();
  if (takers.length === 0) return asExpected ? "uncontested" : "self-refuted";
  if (asExpected) return "author-won";
  return takers.some(({ prediction }) => prediction === run.lastLine)
    ? "opponent-won"
    : "nobody-won";
}

/** The claims that a seat puts on a wager, as its author or as one who takes it. */
export function stakeOf(ledger: Ledger, wager: Wager, seat: string): Entry[] {
  const subject = entryOf(ledger, wager.claim);
  const defends = (seat === wager.seat) === (wager.side === "for");
  return defends ? [subject] : rivalsOf(ledger, subject).filter((rival) => isBy(rival, seat));
}

/** What the checks say of a claim. Two checks that contradict each other settle nothing. */
export function settlementOf(
  ledger: Ledger,
  entry: Entry,
): "verified" | "refuted" | "contradicted" | undefined {
  const wins = ledger.wagers.some((wager) => wonBy(ledger, wager).includes(entry));
  const loses = ledger.wagers.some((wager) => lostBy(ledger, wager).includes(entry));
  if (wins) return loses ? "contradicted" : "verified";
  return loses ? "refuted" : undefined;
}

/** The seats that predicted the real line against an opponent. */
export function winnersOf(wager: Wager): string[] {
  if (resultOf(wager) === "author-won") return [wager.seat];
  if (resultOf(wager) !== "opponent-won") return [];
  const right = takersOf(wager).filter(({ prediction }) => prediction === wager.run?.lastLine);
  return right.map(({ seat }) => seat);
}

function wonBy(ledger: Ledger, wager: Wager): Entry[] {
  return winnersOf(wager).flatMap((seat) => stakeOf(ledger, wager, seat));
}

export function lostBy(ledger: Ledger, wager: Wager): Entry[] {
  switch (resultOf(wager)) {
    case "author-won":
      return takersStakes(ledger, wager);
    case "opponent-won":
    case "nobody-won":
    case "self-refuted":
      return stakeOf(ledger, wager, wager.seat);
    default:
      return [];
  }
}

/** A wager binds only those who took it, so a merged claim is at stake only if all its authors did. */
function takersStakes(ledger: Ledger, wager: Wager): Entry[] {
  const takers = takersOf(wager).map(({ seat }) => seat);
  return takers
    .flatMap((seat) => stakeOf(ledger, wager, seat))
    .filter((entry) => authorsOf(entry).every((author) => takers.includes(author)));
}

/** Whether an accepted wager on this claim only waits for permission to run. */
export function awaitsCheck(ledger: Ledger, entry: Entry): boolean {
  return ledger.wagers
    .filter((wager) => resultOf(wager) === "waiting" && takersOf(wager).length > 0)
    .some((wager) =>
      [...stakeOf(ledger, wager, wager.seat), ...takersStakes(ledger, wager)].includes(entry),
    );
}
