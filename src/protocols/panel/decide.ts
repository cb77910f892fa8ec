import { type Entry, isDecisive, isDropped, type Ledger } from "../../ledger/ledger.ts";
import { areIndependent, heldPositions, holdersOf, sideOf } from "../../ledger/positions.ts";
import { hasFallen, stands, statusOf } from "../../ledger/status.ts";
import { awaitsCheck, lostBy, winnersOf } from "../../ledger/wagers.ts";
import { breakTie, type TieBreak } from "./split-rule.ts";
import type { PanelRuling } from "./verdict.ts";

export type Decision = Pick<PanelRuling, "outcome" | "position" | "basis" | "reason">;

const decisiveClaims = (ledger: Ledger) =>
  ledger.entries.filter((entry) => isDecisive(entry) && !isDropped(entry));

export const claimsFor = (ledger: Ledger, position: string) =>
  decisiveClaims(ledger).filter((entry) => sideOf(entry) === position);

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
    decide(ledger, null).outcome !== "decide-after-check"
  );
}

export function decide(ledger: Ledger, tieBreak: TieBreak | null): Decision {
  const dissent = decisiveClaims(ledger).filter((e) => statusOf(ledger, e) === "surviving-dissent");
  if (dissent.length > 0 && dissent.every((entry) => awaitsCheck(ledger, entry))) {
    const reason = "Both sides accepted a check for every decisive dispute. It has not been run.";
    return { outcome: "decide-after-check", position: null, basis: "unresolved", reason };
  }

  const standing = standingPositions(ledger);
  const [position] = standing;
  if (standing.length > 1) return settleSplit(ledger, standing, tieBreak);
  if (heldPositions(ledger).length === 0) return humanCall("Every seat is undecided.");
  if (!position) return humanCall("No position stands: the decisive claims of each one fell.");

  const objection = objectionTo(ledger, position, dissent);
  if (objection) return humanCall(`Only "${position}" is left, but ${objection}.`);
  if (chosenByCheck(ledger, position)) {
    return decided(
      position,
      "check",
      "A check that both sides had accepted was run, and settled it.",
    );
  }
  return wasArgued(ledger)
    ? decided(
        position,
        "cross-examination",
        "The seats differed, and cross-examination settled it.",
      )
    : decided(position, "independent-agreement", "The seats reached it before seeing each other.");
}

function settleSplit(ledger: Ledger, standing: string[], tieBreak: TieBreak | null): Decision {
  const winner = tieBreak && breakTie(ledger, tieBreak, standing);
  if (tieBreak && winner) {
    const rule = tieBreak.kind === "majority" ? "majority" : `prefer:${tieBreak.position}`;
    const reason = `The seats are split. Your tie-break (${rule}) chose this, and the dissent stands.`;
    return decided(winner, "tie-break", reason);
  }
  const bare = standing.filter((position) => claimsFor(ledger, position).length === 0);
  const sentences = [
    `The seats are split between ${standing.map((position) => `"${position}"`).join(" and ")}.`,
    ...bare.map((position) => `"${position}" is held with no surviving claim.`),
    ...(tieBreak ? ["Your tie-break does not choose between them."] : []),
  ];
  return humanCall(sentences.join(" "));
}

function objectionTo(ledger: Ledger, position: string, dissent: Entry[]): string | undefined {
  const speaksAgainst = (entry: Entry) =>
    entry.round > 0 && sideOf(entry) !== position && !hasFallen(ledger, entry);

  if (dissent.length > 0) return "decisive dissent survives";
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

function decided(position: string, basis: Decision["basis"], reason: string): Decision {
  const outcome = position === "yes" ? "ship" : position === "no" ? "dont" : "decided";
  return { outcome, position, basis, reason };
}

function humanCall(reason: string): Decision {
  return { outcome: "human-call", position: null, basis: "unresolved", reason };
}
