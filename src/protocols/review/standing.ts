import { hasPassed } from "../../ledger/citation.ts";
import { dispute, isInDoubt } from "../../ledger/disputes.ts";
import { citationsOf, type Entry, entryOf, isDecisive, type Ledger } from "../../ledger/ledger.ts";
import { areIndependent } from "../../ledger/positions.ts";
import { statusOf } from "../../ledger/status.ts";
import { awaitsCheck } from "../../ledger/wagers.ts";
import type { Finding } from "./verdict.ts";

/** From this severity on a finding decides the outcome, and is entered as a decisive claim. */
export const SERIOUS = 4;

/** An author that rates a serious finding as mild disagrees on it, and must answer it too. */
const backs = (entry: Entry, seat: string) =>
  entry.statements.some((made) => made.seat === seat && made.decisive === isDecisive(entry));

function isCorroborated(ledger: Ledger, entry: Entry): boolean {
  const backers = ledger.seats.filter(({ name }) => backs(entry, name));
  return areIndependent(ledger, backers);
}

/** A serious finding is examined if it is one seat's alone or in doubt, and so is what denies it. */
export function disputeFindings(ledger: Ledger): Ledger {
  const isDisputed = (entry: Entry) =>
    isDecisive(entry)
      ? isInDoubt(entry) || !isCorroborated(ledger, entry)
      : entry.conflicts.some((id) => isDecisive(entryOf(ledger, id)));
  return dispute(ledger, isDisputed, (entry, seat) => !backs(entry, seat));
}

/** No finding is voted away: only its evidence, a check or its own authors can dismiss it. */
export function standingOf(ledger: Ledger, entry: Entry): Pick<Finding, "standing" | "why"> {
  switch (statusOf(ledger, entry)) {
    case "dropped":
      return { standing: "dismissed", why: "What it quotes is not in the code." };
    case "refuted":
      return { standing: "dismissed", why: "A check refuted it." };
    case "overturned":
      return { standing: "dismissed", why: "It was withdrawn in cross-examination." };
    case "verified":
      return { standing: "confirmed", why: "A check that both sides had accepted showed it." };
    case "surviving-dissent":
      return {
        standing: "contested",
        why: awaitsCheck(ledger, entry)
          ? "The seats disagree, and have accepted a check that was not run."
          : "The seats disagree on it.",
      };
    default:
      return unopposed(ledger, entry);
  }
}

/** That nobody denies a finding confirms it only if it has evidence and a second family's word. */
function unopposed(ledger: Ledger, entry: Entry): Pick<Finding, "standing" | "why"> {
  const unsettled = isDecisive(entry) ? "contested" : "unexamined";
  const quotes = [...citationsOf(entry), ...entry.moves.flatMap(({ citations }) => citations)];
  if (!quotes.some(hasPassed)) return { standing: unsettled, why: "It has no checked quote." };
  if (entry.flags.includes("unsupported")) {
    return { standing: unsettled, why: "The clerk found that its lines do not show it." };
  }
  if (isCorroborated(ledger, entry)) {
    return { standing: "confirmed", why: "It was found independently." };
  }
  return statusOf(ledger, entry) === "conceded"
    ? { standing: "confirmed", why: "Every other seat examined it and conceded." }
    : { standing: unsettled, why: "No other family made it or examined it." };
}
