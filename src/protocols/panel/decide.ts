import { type Entry, isDecisive, isDropped, type Ledger } from "../../ledger/ledger.ts";
import { areIndependent, heldPositions, holdersOf, sideOf } from "../../ledger/positions.ts";
import { hasFallen, stands, statusOf } from "../../ledger/status.ts";
import { awaitsCheck, lostBy, winnersOf } from "../../ledger/wagers.ts";
import { isHollow, isShown, slipOf } from "./footing.ts";
import { breakTie, type TieBreak } from "./split-rule.ts";
import type { PanelRuling } from "./verdict.ts";

/** What the run gives a decision to go on, beside the ledger. */
export interface Terms {
  tieBreak: TieBreak | null;
  hasFiles: boolean;
}

export type Decision = Pick<PanelRuling, "outcome" | "position" | "basis" | "reason">;

const decisiveClaims = (ledger: Ledger) =>
  ledger.entries.filter((entry) => isDecisive(entry) && !isDropped(entry));

const decisiveFor = (ledger: Ledger, position: string) =>
  ledger.entries.filter((entry) => sideOf(entry) === position);

export const claimsFor = (ledger: Ledger, position: string) =>
  decisiveFor(ledger, position).filter((entry) => !isDropped(entry));

/** A position falls when no seat holds it, or when all its decisive claims have fallen. */
function standingPositions(ledger: Ledger): string[] {
  return heldPositions(ledger).filter((position) => {
    const claims = claimsFor(ledger, position);
    return claims.length === 0 || !claims.every((entry) => hasFallen(ledger, entry));
  });
}

export function needsRevision(ledger: Ledger): boolean {
  return (
    decisiveClaims(ledger).some((entry) => hasFallen(ledger, entry)) &&
    standingPositions(ledger).length > 1 &&
    !waitsForChecks(ledger)
  );
}

const dissentIn = (ledger: Ledger) =>
  decisiveClaims(ledger).filter((entry) => statusOf(ledger, entry) === "surviving-dissent");

function waitsForChecks(ledger: Ledger): boolean {
  const dissent = dissentIn(ledger);
  return dissent.length > 0 && dissent.every((entry) => awaitsCheck(ledger, entry));
}

export function decide(ledger: Ledger, terms: Terms): Decision {
  if (waitsForChecks(ledger)) {
    const reason = "Both sides accepted a check for every decisive dispute. It has not been run.";
    return { outcome: "decide-after-check", position: null, basis: "unresolved", reason };
  }

  const standing = standingPositions(ledger);
  const [position] = standing;
  if (standing.length > 1) return settleSplit(ledger, standing, terms);
  if (heldPositions(ledger).length === 0) return humanCall("Every seat is undecided.");
  if (!position) return humanCall("No position stands: the decisive claims of each one fell.");

  const objection = objectionTo(ledger, position) ?? faultOf(ledger, position, terms);
  if (objection) return humanCall(`Only "${position}" is left, but ${objection}.`);
  const argued = wasArgued(ledger) ? "cross-examination" : "independent-agreement";
  const basis = chosenByCheck(ledger, position) ? "check" : argued;
  return { outcome: outcomeOf(ledger, position), position, basis, reason: reasons[basis] };
}

const reasons = {
  check: "A check that both sides had accepted was run, and settled it.",
  "cross-examination": "The seats differed, and cross-examination settled it.",
  "independent-agreement": "The seats reached it before seeing each other.",
};

function settleSplit(ledger: Ledger, standing: string[], terms: Terms): Decision {
  const { tieBreak } = terms;
  const winner = tieBreak && breakTie(ledger, tieBreak, standing);
  const fault =
    winner &&
    (hollownessOf(ledger, decisiveFor(ledger, winner), terms) ?? slipTowards(ledger, winner));
  if (tieBreak && winner && !fault) {
    const rule = tieBreak.kind === "majority" ? "majority" : `prefer:${tieBreak.position}`;
    const reason = `The seats are split. Your tie-break (${rule}) chose this, and the dissent stands.`;
    return { outcome: outcomeOf(ledger, winner), position: winner, basis: "tie-break", reason };
  }
  const bare = standing.filter((position) => claimsFor(ledger, position).length === 0);
  const shown = standing
    .flatMap((position) => claimsFor(ledger, position))
    .filter((entry) => isShown(ledger, entry));
  const sentences = [
    `The seats are split between ${standing.map((position) => `"${position}"`).join(" and ")}.`,
    ...bare.map((position) => `"${position}" is held with no surviving claim.`),
    ...shown.map((entry) => `A script bears out ${entry.id}, for "${sideOf(entry)}".`),
    ...(fault ? [`Your tie-break would choose "${winner}", but ${fault}.`] : []),
    ...(tieBreak && !winner ? ["Your tie-break does not choose between them."] : []),
  ];
  return humanCall(sentences.join(" "));
}

function objectionTo(ledger: Ledger, position: string): string | undefined {
  const speaksAgainst = (entry: Entry) =>
    entry.round > 0 && sideOf(entry) !== position && !hasFallen(ledger, entry);

  if (dissentIn(ledger).length > 0) return "decisive dissent survives";
  if (decisiveClaims(ledger).some(speaksAgainst)) {
    return "a new decisive claim speaks against it and was not debated";
  }
  if (!claimsFor(ledger, position).some((entry) => stands(ledger, entry))) {
    return "it is held with no surviving claim";
  }
  return areIndependent(ledger, holdersOf(ledger, position)) || chosenByCheck(ledger, position)
    ? undefined
    : "one family alone holds it";
}

/** What is wrong with the evidence for a position that the seats would have. */
function faultOf(ledger: Ledger, position: string, terms: Terms): string | undefined {
  const decisive = ledger.entries.filter(isDecisive);
  const opposed = decisive.filter((entry) => sideOf(entry) !== position);
  const shown = opposed.find((entry) => hasFallen(ledger, entry) && isShown(ledger, entry));
  if (shown) return `a script bears out ${shown.id}, which speaks against it and was given up`;

  const support = claimsFor(ledger, position).filter((entry) => stands(ledger, entry));
  return hollownessOf(ledger, support, terms) ?? slipTowards(ledger, position);
}

/**
 * Had its evidence worked, a claim might have been refuted, or have stood in the way of `ship`. Even
 * a minor one might have, by a conflict with a decisive one.
 */
function slipTowards(ledger: Ledger, position: string): string | undefined {
  if (outcomeOf(ledger, position) !== "ship") return undefined;
  const decisive = ledger.entries.filter(isDecisive);
  const slipped = [...decisive, ...ledger.entries].find((entry) => slipOf(ledger, entry));
  if (!slipped) return undefined;
  const claim = isDecisive(slipped) ? "decisive claim" : "claim";
  return `the ${slipOf(ledger, slipped)} of the ${claim} ${slipped.id} failed`;
}

function hollownessOf(ledger: Ledger, claims: Entry[], { hasFiles }: Terms): string | undefined {
  // With no files, a claim that quotes nothing is an assumption, whatever it calls itself.
  const isEmpty = (entry: Entry) => isDropped(entry) || (hasFiles && isHollow(ledger, entry));
  return claims.length > 0 && claims.every(isEmpty)
    ? "its claims say that the project's files show them, and none has a quote that passed"
    : undefined;
}

function chosenByCheck(ledger: Ledger, position: string): boolean {
  const holders = holdersOf(ledger, position).map(({ name }) => name);
  const fellRival = (entry: Entry) => isDecisive(entry) && sideOf(entry) !== position;
  return (
    claimsFor(ledger, position).some((entry) => statusOf(ledger, entry) === "verified") ||
    ledger.wagers.some(
      (wager) =>
        winnersOf(wager).some((seat) => holders.includes(seat)) &&
        lostBy(ledger, wager).some(fellRival),
    )
  );
}

/** Whether any seat changed its position, or gave way on something decisive. */
function wasArgued(ledger: Ledger): boolean {
  const moved = ledger.stances.some((a) =>
    ledger.stances.some((b) => a.seat === b.seat && a.position !== b.position),
  );
  const gaveWay = (entry: Entry) => ["conceded", "overturned"].includes(statusOf(ledger, entry));
  return moved || decisiveClaims(ledger).some(gaveWay);
}

/** "Yes" means "go ahead" only if no seat found that the brief proposes nothing. */
function outcomeOf({ stances }: Ledger, position: string): Decision["outcome"] {
  if (stances.some(({ proposes }) => proposes === false)) return "decided";
  return position === "yes" ? "ship" : position === "no" ? "dont" : "decided";
}

export function humanCall(reason: string): Decision {
  return { outcome: "human-call", position: null, basis: "unresolved", reason };
}
