import { hasPassed } from "../../ledger/citation.ts";
import { hasDisputes } from "../../ledger/disputes.ts";
import { entryOf, type Ledger } from "../../ledger/ledger.ts";
import { listClaims } from "../../ledger/status.ts";
import { awaitsCheck } from "../../ledger/wagers.ts";
import { silentSeats } from "../examination/silent-seats.ts";
import { standingOf } from "./standing.ts";
import type { Finding, ReviewRuling, Summary } from "./verdict.ts";

export function adjudicate(ledger: Ledger, summaries: Summary[]): Omit<ReviewRuling, "change"> {
  const findings = listClaims(ledger)
    .map(({ severity = 1, scenario = "", ...claim }): Finding => {
      return { ...claim, severity, scenario, ...standingOf(ledger, entryOf(ledger, claim.id)) };
    })
    .toSorted((a, b) => b.severity - a.severity);
  const wasExamined = hasDisputes(ledger);
  const shown = summaries.filter(({ citations }) => citations.some(hasPassed));
  return {
    ...decide(ledger, findings),
    summaries,
    claims: findings,
    warnings: silentSeats(
      ledger,
      shown.map(({ seat }) => seat),
    ),
    rounds: wasExamined ? 2 : 1,
    stopped: wasExamined
      ? "Each serious finding is cross-examined once."
      : "No serious finding needed cross-examination.",
  };
}

function decide(ledger: Ledger, findings: Finding[]): Pick<ReviewRuling, "outcome" | "reason"> {
  const serious = (standing: Finding["standing"]) =>
    findings.filter((finding) => finding.decisive && finding.standing === standing);
  const are = (some: Finding[], what: string) =>
    some.length === 1
      ? `One serious finding is ${what}`
      : `${some.length} serious findings are ${what}`;

  const [confirmed, contested, dismissed] = [
    serious("confirmed"),
    serious("contested"),
    serious("dismissed"),
  ];
  if (confirmed.length > 0) return { outcome: "dont", reason: `${are(confirmed, "confirmed")}.` };
  if (contested.length === 0) {
    const found =
      dismissed.length > 0
        ? `${are(dismissed, "dismissed")}, and none stands.`
        : "No seat found a serious defect.";
    return { outcome: "ship", reason: `${found} That is no proof that there is none.` };
  }
  return contested.every(({ id }) => awaitsCheck(ledger, entryOf(ledger, id)))
    ? {
        outcome: "decide-after-check",
        reason: `${are(contested, "contested")}. Both sides accepted a check, which has not been run.`,
      }
    : { outcome: "human-call", reason: `${are(contested, "contested")}, and none is confirmed.` };
}
