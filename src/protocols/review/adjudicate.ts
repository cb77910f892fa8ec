import { type ReviewedChange, unreviewed } from "../../evidence/change/change.ts";
import { byNearness } from "../../evidence/change/cited-lines.ts";
import { namesDependencies } from "../../evidence/change/file-kinds.ts";
import { EXTRAS } from "../../evidence/snapshot/alias.ts";
import type { OwnCheckResult } from "../../ledger/check.ts";
import { hasDisputes } from "../../ledger/disputes.ts";
import { entryOf, type Ledger } from "../../ledger/ledger.ts";
import { areIndependent } from "../../ledger/positions.ts";
import { proofOf, showsDefect } from "../../ledger/proof.ts";
import { listClaims } from "../../ledger/status.ts";
import { awaitsCheck } from "../../ledger/wagers.ts";
import { listOf } from "../../report/phrases.ts";
import { type Reviews, readersOf } from "./findings.ts";
import { scriptOf, standingOf } from "./standing.ts";
import type { Finding, Fix, ReviewRuling } from "./verdict.ts";

interface Heard extends Reviews {
  change: ReviewedChange;
  fixes: ReadonlyMap<string, Fix>;
  ownChecks: readonly OwnCheckResult[];
  /** What else keeps the change from `ship`. */
  gaps?: readonly string[];
}

export function adjudicate(heard: Heard): ReviewRuling {
  const { ledger, summaries, change } = heard;
  const findings = listFindings(heard);
  const gaps = gapsOf(heard);
  const decision = decide(ledger, findings, gaps);
  const wasExamined = hasDisputes(ledger);
  return {
    ...decision,
    change,
    summaries,
    claims: findings,
    warnings: [...(decision.outcome === "dont" ? gaps : []), ...caveatsOf(heard)],
    rounds: wasExamined ? 2 : 1,
    stopped: wasExamined
      ? "Each serious finding is cross-examined once."
      : "No serious finding needed cross-examination.",
  };
}

function listFindings({ ledger, change, fixes }: Heard): Finding[] {
  const findings = listClaims(ledger).map(
    ({ severity = 1, scenario = "", old: _, ...claim }): Finding => {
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
    },
  );
  return findings.toSorted((a, b) => b.severity - a.severity);
}

function nonReadersOf(heard: Heard): string[] {
  const readers = readersOf(heard, heard.change);
  return heard.ledger.seats.map(({ name }) => name).filter((seat) => !readers.includes(seat));
}

const isDiff = (path: string) => path.startsWith(`${EXTRAS}/`) && path.endsWith(".diff");

/** What keeps a change from `ship` whatever was found, each with the next step. */
function gapsOf(heard: Heard): string[] {
  const { ledger, change, ownChecks } = heard;
  const silent = nonReadersOf(heard);
  const readers = ledger.seats.filter(({ name }) => !silent.includes(name));
  const cut = heard.summaries.filter(({ unseen }) => unseen?.some(isDiff)).map(({ seat }) => seat);
  const sawAll = readers.filter(({ name }) => !cut.includes(name));
  const unread = unreviewed(change.files);
  const named = unread.slice(0, 3).map(({ path, why }) => `${path} (${why})`);
  if (unread.length > named.length) named.push(`${unread.length - named.length} more`);
  return [
    !areIndependent(ledger, readers) &&
      `${listOf(silent)} gave no quote of the change that passed, and may not have read it. ` +
        "Try the seats with `tribunal doctor`, and review again.",
    cut.length > 0 &&
      !areIndependent(ledger, sawAll) &&
      `The diff is too long for a chat window, so ${listOf(cut)} saw only its start. ` +
        "Review it in parts, with `--path`.",
    unread.length > 0 &&
      `No seat saw the change to ${listOf(named)}. ` +
        "Read that yourself, and then leave it out with `--exclude PATH`.",
    ...ownChecks.map(
      ({ name, passed, result }) =>
        !passed && `Your check "${name}" failed (${result}). Make it pass, and review again.`,
    ),
    ...(heard.gaps ?? []),
  ].filter((gap) => gap !== false);
}

function caveatsOf(heard: Heard): string[] {
  const manifests = heard.change.files.map(({ path }) => path).filter(namesDependencies);
  const caveats = nonReadersOf(heard).map(
    (seat) => `${seat} showed no evidence: it gave no quote of the change that passed.`,
  );
  for (const { seat, unseen = [] } of heard.summaries) {
    const named = unseen.slice(0, 3);
    if (unseen.length > named.length) named.push(`${unseen.length - named.length} more`);
    if (named.length > 0) caveats.push(`${seat}'s prompt had no room for all of ${listOf(named)}.`);
  }
  if (manifests.length > 0 && heard.ledger.wagers.some(({ run }) => run?.base)) {
    const edits = `The change edits ${listOf(manifests.slice(0, 3))}`;
    caveats.push(`${edits}, but scripts ran on the base with today's installed dependencies.`);
  }
  return caveats;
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
    const found =
      dismissed.length > 0
        ? `${are(dismissed, "dismissed")}, and none stands.`
        : "No seat found a serious defect in this change.";
    return { outcome: "ship", reason: `${found} That is no proof that there is none.` };
  }
  if (gaps.length === 0 && contested.every(({ id }) => awaitsCheck(ledger, entryOf(ledger, id)))) {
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
