import type { ChangedFile } from "../../evidence/change/change.ts";
import { citesChangedLine } from "../../evidence/change/cited-lines.ts";
import { hasPassed } from "../../ledger/citation.ts";
import type { Statement, Wager } from "../../ledger/claim.ts";
import { dispute, isInDoubt } from "../../ledger/disputes.ts";
import {
  amend,
  citationsOf,
  type Entry,
  entryOf,
  isDropped,
  type Ledger,
  lead,
} from "../../ledger/ledger.ts";
import { hasMoved } from "../../ledger/moves.ts";
import { areIndependent } from "../../ledger/positions.ts";
import { type Proof, proofOf, showsDefect, strongest } from "../../ledger/proof.ts";
import {
  fateOf,
  settlementOf,
  speakerOf,
  standingStatements,
  statusOf,
} from "../../ledger/status.ts";
import { awaitsCheck, scriptsOf } from "../../ledger/wagers.ts";
import { objectionToProof } from "./attacks.ts";
import type { Finding } from "./verdict.ts";

/** From this severity on a finding decides the outcome, and is entered as a decisive claim. */
export const SERIOUS = 4;

type Standing = Pick<Finding, "standing" | "why" | "old">;

const confirmed = (why: string): Standing => ({ standing: "confirmed", why });
const contested = (why: string): Standing => ({ standing: "contested", why });
const dismissed = (why: string): Standing => ({ standing: "dismissed", why });

const isSerious = (ledger: Ledger, entry: Entry) =>
  standingStatements(ledger, entry).some(({ decisive }) => decisive);

/** An author that rates a serious finding as mild disagrees on it, and must answer it too. */
function backingOf(ledger: Ledger, entry: Entry): Statement[] {
  const serious = isSerious(ledger, entry);
  return standingStatements(ledger, entry).filter(({ decisive }) => decisive === serious);
}

function areOfTwoFamilies(ledger: Ledger, statements: readonly Statement[]): boolean {
  const authors = ledger.seats.filter(({ name }) => statements.some(({ seat }) => seat === name));
  return areIndependent(ledger, authors);
}

/**
 * Before findings are merged: scripts have the last word on whether a defect is older. A quote
 * that did not pass may have been meant for a changed line, so it keeps its finding in.
 */
export function markOlder(ledger: Ledger, files: readonly ChangedFile[]): Ledger {
  return ledger.entries.reduce((marked, entry) => {
    const { old: saidOld, ...made } = lead(entry);
    const { result } = proofOf(strongest(scriptsOf(ledger, made)));
    const isApart = made.citations.every((one) => hasPassed(one) && !citesChangedLine(files, one));
    const old = saidOld ? result !== "introduced" : result === "already-there" && isApart;
    return amend(marked, entry.id, () => ({ statements: [old ? { ...made, old } : made] }));
  }, ledger);
}

/** A serious finding is examined if it is one family's alone or in doubt, and so is what denies it. */
export function disputeFindings(ledger: Ledger): Ledger {
  const isDisputed = (entry: Entry) => {
    const backing = backingOf(ledger, entry);
    if (isSerious(ledger, entry)) return isInDoubt(entry) || !areOfTwoFamilies(ledger, backing);
    return (
      backing.length > 0 && entry.conflicts.some((id) => isSerious(ledger, entryOf(ledger, id)))
    );
  };
  const backs = (entry: Entry, seat: string) =>
    backingOf(ledger, entry).some((s) => s.seat === seat);
  return dispute(ledger, isDisputed, (entry, seat) => !backs(entry, seat));
}

/** A finding's strongest script. That of a nit that was merged with it can only speak for it. */
export function scriptOf(ledger: Ledger, entry: Entry): Wager | undefined {
  const serious = isSerious(ledger, entry);
  const counts = (made: Statement, wager: Wager) =>
    made.decisive || !serious || showsDefect(proofOf(wager));
  return strongest(
    entry.statements.flatMap((made) => scriptsOf(ledger, made).filter((w) => counts(made, w))),
  );
}

/** No finding is voted away, and none is lost to a slip: only a result or its authors dismiss it. */
export function standingOf(ledger: Ledger, entry: Entry): Standing {
  const proof = proofOf(scriptOf(ledger, entry));
  const fates = entry.statements.map((statement) => fateOf(ledger, entry, statement));
  if (fates.every((fate) => fate === "withdrawn")) return dismissed("It was withdrawn.");
  if (fates.every(Boolean) && fates.includes("old")) {
    const says = proof.result === "already-there" ? "its script shows" : "its author says";
    return { ...dismissed(`It is older than this change, as ${says}.`), old: true };
  }
  if (isDropped(entry) && lead(entry).decisive) {
    return contested("What it quotes is not in the code, and its author did not withdraw it.");
  }
  if (fates.every(Boolean)) return dismissed("A check refuted it.");

  const settlement = settlementOf(ledger, entry);
  if (settlement === "contradicted") {
    return contested("A script speaks against it, but does not settle it.");
  }
  if (showsDefect(proof)) return proved(ledger, entry, proof, settlement === "verified");
  if (isDropped(entry)) return dismissed("What it quotes is not in the code.");
  if (proof.result === "already-there") {
    return contested("It is not new, but the change may have failed to fix it, or exposed it.");
  }
  if (settlement) return confirmed("A check that both sides had accepted showed it.");
  if (statusOf(ledger, entry) !== "surviving-dissent") return unopposed(ledger, entry);
  return contested(
    awaitsCheck(ledger, entry)
      ? "The seats disagree, and have accepted a check that was not run."
      : "The seats disagree on it.",
  );
}

/** A proof shows behaviour, not intent. */
function proved(ledger: Ledger, entry: Entry, proof: Proof, wonWager: boolean): Standing {
  const objection = objectionToProof(ledger, entry, proof);
  if (objection) return contested(objection);
  if (
    !wonWager &&
    backingOf(ledger, entry).every(({ seat }) => hasMoved(entry, seat, "withdraw"))
  ) {
    return contested("Its author withdrew it, though its script shows the behaviour.");
  }
  if (entry.respondents?.length)
    return confirmed("Its script showed it, and no attack on it holds.");
  return confirmed(
    areOfTwoFamilies(ledger, backingOf(ledger, entry))
      ? "It was found independently, and a script showed it."
      : "Its script showed it. No other seat read the script.",
  );
}

/** That nobody denies a finding confirms it only if it has evidence and a second family's word. */
function unopposed(ledger: Ledger, entry: Entry): Standing {
  const standing = speakerOf(ledger, entry).decisive ? "contested" : "unexamined";
  const quotes = [...citationsOf(entry), ...entry.moves.flatMap(({ citations }) => citations)];
  if (!quotes.some(hasPassed)) return { standing, why: "It has no checked quote." };

  const isFlagged = entry.flags.includes("unsupported");
  const backing = backingOf(ledger, entry).filter((s) => !isFlagged || s.citations.some(hasPassed));
  if (areOfTwoFamilies(ledger, backing)) return confirmed("It was found independently.");
  if (isFlagged) return { standing, why: "The clerk found that its lines do not show it." };
  return statusOf(ledger, entry) === "conceded"
    ? confirmed("Every other seat examined it and conceded.")
    : { standing, why: "No other family made it or examined it." };
}
