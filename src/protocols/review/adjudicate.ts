import { byNearness } from "../../evidence/change/cited-lines.ts";
import type { OwnCheckResult } from "../../ledger/check.ts";
import { hasDisputes } from "../../ledger/disputes.ts";
import { entryOf, type Ledger } from "../../ledger/ledger.ts";
import { proofOf, showsDefect } from "../../ledger/proof.ts";
import { listClaims } from "../../ledger/status.ts";
import { awaitsCheck } from "../../ledger/wagers.ts";
import { count, listOf } from "../../report/phrases.ts";
import type { Earlier } from "./earlier.ts";
import type { Reviews } from "./findings.ts";
import { caveatsOf, coverageOf, gapsOf, owedChecks } from "./gaps.ts";
import type { Reading } from "./reading.ts";
import { scriptOf, standingOf } from "./standing.ts";
import { type Coverage, type Finding, type Fix, type ReviewRuling, Since } from "./verdict.ts";

export interface Heard extends Reviews, Reading {
  target?: string;
  since?: Earlier;
  /** Findings that this ledger does not hold, as they now stand. */
  carried: readonly Finding[];
  /** Of a run that reads no change, and goes on from one that did. */
  coverage?: Coverage;
  fixes: ReadonlyMap<string, Fix>;
  ownChecks: readonly OwnCheckResult[];
  /** What else keeps the change from `ship`. */
  gaps?: readonly string[];
}

export function adjudicate(heard: Heard): ReviewRuling {
  const { ledger, summaries, change, since, carried } = heard;
  const findings = [...carried, ...listFindings(heard)].sort((a, b) => b.severity - a.severity);
  const gaps = gapsOf(heard);
  const decision = decide(ledger, findings, gaps);
  const [rounds, stopped] =
    since?.reviewed === "nothing"
      ? [0, "Nothing had changed, so no seat was called."]
      : hasDisputes(ledger)
        ? [2, "Each serious finding is cross-examined once."]
        : [1, "No serious finding needed cross-examination."];
  return {
    ...decision,
    change,
    target: heard.target,
    since: since && Since.parse({ ...since, owedChecks: owedChecks(heard) }),
    coverage: coverageOf(heard),
    summaries,
    claims: findings,
    warnings: [...(decision.outcome === "dont" ? gaps : []), ...caveatsOf(heard)],
    rounds,
    stopped,
  };
}

function listFindings({ ledger, change, fixes }: Heard): Finding[] {
  return listClaims(ledger).map(({ severity = 1, scenario = "", old: _, ...claim }): Finding => {
    const entry = entryOf(ledger, claim.id);
    const [place] = byNearness(change.files, claim.citations);
    const proof = proofOf(scriptOf(ledger, entry));
    const standing = standingOf(ledger, entry);
    const isProved = standing.standing === "confirmed" && showsDefect(proof);
    return {
      ...claim,
      ...standing,
      ...(isProved && { status: "verified" }),
      severity,
      scenario,
      place: place && { path: place.path, lines: place.lines, removed: place.removed },
      proof,
      fix: fixes.get(claim.id),
      history: "new",
    };
  });
}

function decide(
  ledger: Ledger,
  findings: Finding[],
  gaps: string[],
): Pick<ReviewRuling, "outcome" | "reason"> {
  const serious = (standing: Finding["standing"]) =>
    findings.filter((finding) => finding.decisive && finding.standing === standing);
  const are = (some: Finding[], what: string) =>
    some.length === 1
      ? `One serious finding is ${what}`
      : `${some.length} serious findings are ${what}`;

  const confirmed = serious("confirmed");
  if (confirmed.length > 0) return { outcome: "dont", reason: `${are(confirmed, "confirmed")}.` };

  const contested = serious("contested");
  if (contested.length + gaps.length === 0) {
    const dismissed = serious("dismissed").filter(({ old }) => !old);
    const fixed = dismissed.filter(({ history }) => history === "fixed");
    const how =
      fixed.length === 0
        ? "dismissed"
        : fixed.length < dismissed.length
          ? "fixed or dismissed"
          : "fixed";
    const found =
      dismissed.length > 0
        ? `${are(dismissed, how)}, and none stands.`
        : "No seat found a serious defect in this change.";
    const lesser = findings.filter(
      ({ standing, proof }) => standing === "confirmed" && proof && showsDefect(proof),
    );
    const caution =
      lesser.length > 0
        ? `But scripts proved ${count(lesser.length, "lesser defect")}, which you should read first.`
        : "That is no proof that there is none.";
    return { outcome: "ship", reason: `${found} ${caution}` };
  }
  const awaits = ({ id, history }: Finding) =>
    history === "new" && awaitsCheck(ledger, entryOf(ledger, id));
  if (gaps.length === 0 && contested.every(awaits)) {
    const reason = `${are(contested, "contested")}. Both sides accepted a check, which has not been run.`;
    return { outcome: "decide-after-check", reason };
  }

  const ids = (some: Finding[]) => listOf(some.map(({ id }) => id));
  const misquoted = contested.filter(({ status }) => status === "dropped");
  const sentences = [
    contested.length > 0 && `${are(contested, "contested")}, and none is confirmed.`,
    misquoted.length > 0 && `The quotes of ${ids(misquoted)} failed.`,
    contested.length > 0 && `Check ${ids(contested)} against the code before you merge.`,
    ...gaps,
  ];
  return { outcome: "human-call", reason: sentences.filter(Boolean).join(" ") };
}
