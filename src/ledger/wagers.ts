import { plainLine, type Trial, troubleWith } from "./check.ts";
import type { Bet, Statement, Wager, WagerResult } from "./claim.ts";
import { authorsOf, type Entry, entryOf, isBy, type Ledger, lead, statementBy } from "./ledger.ts";
import { rivalsOf } from "./positions.ts";

/** The check that is relayed with a claim. A merged claim may have more, which stay unopposed. */
export function checkFor(ledger: Ledger, entry: Entry): Wager | undefined {
  return ledger.wagers.find(({ claim, side }) => claim === entry.id && side === "for");
}

/** The scripts that came with one author's words. */
export const scriptsOf = (ledger: Ledger, { id }: Statement) =>
  ledger.wagers.filter(({ statement }) => statement === id);

/** What models write where they mean null. An objection has to say why. */
const NO_OBJECTION = /^(?:null|none|n\/?a|no|false|not applicable|[-–—]*)\.?$/i;

export function placeBet(ledger: Ledger, id: string, bet: Bet): Ledger {
  const objection = bet.unfair?.trim() ?? "";
  const unfair = NO_OBJECTION.test(objection) ? null : objection;
  const prediction = bet.prediction?.trim() || null;
  if (prediction === null && unfair === null) return ledger;
  return amendWager(ledger, id, ({ bets }) => ({
    bets: [...bets, { seat: bet.seat, prediction, unfair }],
  }));
}

export function recordRun(ledger: Ledger, id: string, run: Trial): Ledger {
  return amendWager(ledger, id, () => ({ run }));
}

export function amendWager(
  ledger: Ledger,
  id: string,
  change: (wager: Wager) => Partial<Wager>,
): Ledger {
  const wagers = ledger.wagers.map((w) => (w.id === id ? { ...w, ...change(w) } : w));
  return { ...ledger, wagers };
}

/** Those who accepted the script as fair by predicting another line, not another spelling. */
function takersOf({ bets, check }: Wager): Bet[] {
  const gist = (line: string) =>
    plainLine(line)
      .replace(/["'`\s]/g, "")
      .toLowerCase();
  return bets.filter(
    ({ prediction, unfair }) => !unfair && prediction && gist(prediction) !== gist(check.expect),
  );
}

/** Whether a trial is sound and ends in `line`. Silence is never a named line. */
export function printed(run: Trial | undefined, line: string | null | undefined): boolean {
  if (!run?.lastLine || !line || troubleWith(run)) return false;
  return run.lastLine === plainLine(line);
}

/** Which of its author's two lines a script printed. One line for both answers tells nothing. */
export function lineOf({ check, run }: Pick<Wager, "check" | "run">) {
  const [holds, fails] = [printed(run, check.expect), printed(run, check.otherwise)];
  if (holds === fails) return undefined;
  return holds ? "expect" : "otherwise";
}

export function resultOf(wager: Wager): WagerResult {
  const { run, bets } = wager;
  const takers = takersOf(wager);
  const isVetoed = takers.length === 0 && bets.some(({ unfair }) => unfair);
  if (!run) return isVetoed ? "vetoed" : "waiting";
  if (run.ending !== "completed") return "failed-to-run";
  if (run.flaw) return "inconclusive";

  const line = lineOf(wager);
  if (line === "expect") {
    if (takers.length > 0) return "author-won";
    return isVetoed ? "vetoed" : "uncontested";
  }
  if (takers.some(({ prediction }) => printed(run, prediction))) return "opponent-won";
  if (line === "otherwise") return "self-refuted";
  return takers.length > 0 ? "nobody-won" : "inconclusive";
}

/** Whether a script has yet to run. A veto stops it in a panel, but not on a finding. */
export const isDue = (wager: Wager, { severity }: Pick<Statement, "severity">) =>
  resultOf(wager) === "waiting" || (!wager.run && severity !== undefined);

/** The claims that a seat puts on a wager, as its author or as one who takes it. */
export function stakeOf(ledger: Ledger, wager: Wager, seat: string): Entry[] {
  const subject = entryOf(ledger, wager.claim);
  const defends = (seat === wager.seat) === (wager.side === "for");
  return defends ? [subject] : rivalsOf(ledger, subject).filter((rival) => isBy(rival, seat));
}

/** The seats that predicted the real line against an opponent. */
export function winnersOf(wager: Wager): string[] {
  if (resultOf(wager) === "author-won") return [wager.seat];
  if (resultOf(wager) !== "opponent-won") return [];
  const right = takersOf(wager).filter(({ prediction }) => printed(wager.run, prediction));
  return right.map(({ seat }) => seat);
}

/** Whether a seat put this claim on a wager, and won. */
export function isVerified(ledger: Ledger, entry: Entry): boolean {
  return ledger.wagers.some((wager) =>
    winnersOf(wager).some((seat) => stakeOf(ledger, wager, seat).includes(entry)),
  );
}

function losersOf(wager: Wager): string[] {
  const result = resultOf(wager);
  if (result === "author-won") return takersOf(wager).map(({ seat }) => seat);
  return result === "opponent-won" || result === "self-refuted" ? [wager.seat] : [];
}

/** A result speaks only against the words of a seat that wrote the script or bet on it. */
function wordsLost(ledger: Ledger, wager: Wager): Statement[] {
  // Only the clerk says that two findings conflict, and that may not cost either of them.
  const canLose = (entry: Entry) => entry.id === wager.claim || !lead(entry).severity;
  return losersOf(wager).flatMap((seat) =>
    stakeOf(ledger, wager, seat)
      .filter(canLose)
      .flatMap((entry) => {
        const own = entry.statements.find(({ id }) => id === wager.statement);
        return (own?.seat === seat ? own : statementBy(entry, seat)) ?? [];
      }),
  );
}

export function isSpokenAgainst(ledger: Ledger, statement: Statement): boolean {
  return ledger.wagers.some((wager) => wordsLost(ledger, wager).includes(statement));
}

/** The claims in which a wager cost some author its words. */
export function lostBy(ledger: Ledger, wager: Wager): Entry[] {
  const lost = wordsLost(ledger, wager);
  return ledger.entries.filter(({ statements }) => statements.some((s) => lost.includes(s)));
}

/** A wager can settle a merged claim only if all its authors took it. */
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
