import type { ReviewedChange } from "../../evidence/change/change.ts";
import { byNearness } from "../../evidence/change/cited-lines.ts";
import { areLinesKept, isFooting, relocate } from "../../findings/quoted-lines.ts";
import { doFilesRemain, isProof, runAgain } from "../../findings/scripts-again.ts";
import type { Hearing } from "../../hearing/hearing.ts";
import { finishAll } from "../../hearing/pause.ts";
import { proofOf, strongest } from "../../ledger/proof.ts";
import { lineOf, resultOf } from "../../ledger/wagers.ts";
import { closed, dismissed, type Earlier, reopened } from "./earlier.ts";
import type { Finding } from "./verdict.ts";

/** An earlier finding on today's code, before any seat is asked. */
export interface Carried {
  finding: Finding;
  /** Whether a script has the last word on it, so that seats have none. */
  isSettled: boolean;
  /** Whether the lines that it quotes have changed. */
  isEdited: boolean;
}

/** Finds each earlier finding's lines again, and lets dismissals and scripts decide what they can. */
export function carryFindings(hearing: Hearing, change: ReviewedChange, earlier: Earlier) {
  return finishAll(earlier.findings.map((old) => carry(hearing, change, earlier, old)));
}

async function carry(
  hearing: Hearing,
  change: ReviewedChange,
  earlier: Earlier,
  old: Finding,
): Promise<Carried> {
  const citations = await relocate(old.citations, hearing.verify, earlier);
  const areKept = areLinesKept(old.citations, citations, earlier);
  const isEdited = !areKept || citations.some(({ changed }) => changed);
  const [place] = byNearness(change.files, citations);
  let finding: Finding = {
    ...old,
    citations,
    place: place && { path: place.path, lines: place.lines, removed: place.removed },
    // These belong to the run that they were made in.
    relayedAs: undefined,
    conflicts: [],
    today: undefined,
    rechecks: old.history === "fixed" ? old.rechecks : undefined,
    fix:
      old.fix && (isTouched(old, earlier) ? { ...old.fix, patch: null, tested: false } : old.fix),
  };

  const { dismissal } = old;
  if (dismissal && !dismissal.lapsed && old.history !== "fixed") {
    // Without a quote to go by, a dismissal holds until the files in question change.
    const holds = old.citations.some(isFooting) ? areKept : !isTouched(old, earlier);
    if (holds) return { finding: dismissed(finding, dismissal), isSettled: true, isEdited };
    finding = { ...finding, dismissal: { ...dismissal, lapsed: true } };
  }

  const exists = async (path: string) => (await hearing.read(path)) !== undefined;
  const { now, why, runs } = await runAgain(finding, {
    run: hearing.check,
    isEdited: isEdited && (await doFilesRemain(citations, exists)),
  });
  if (now === "fixed") return { finding: closed(finding, "fixed", why), isSettled: true, isEdited };

  const isBack = !isEdited && old.citations.some(({ changed }) => changed);
  if (old.history === "fixed" && now !== "open" && !isBack) {
    return { finding, isSettled: false, isEdited };
  }
  // No opinion outweighs a proof that nobody has run again.
  const isWaiting = runs.size === 0 && finding.checks.some(isProof);
  const checks = finding.checks.map((wager) => {
    const tried = { ...wager, run: runs.get(wager.id) };
    return wager.run || lineOf(tried) !== "expect" ? wager : { ...tried, result: resultOf(tried) };
  });
  const isFirstRun = now === "open" && finding.proof?.result === "not-run";
  const proof = isFirstRun ? proofOf(strongest(checks.filter(isForIt))) : finding.proof;
  const today = isWaiting ? `${why} Pass --run-checks to see whether it is fixed.` : why;
  return {
    finding: {
      ...reopened(finding),
      checks,
      proof,
      today: checks.some(isForIt) ? today : undefined,
    },
    isSettled: now === "open" || isWaiting,
    isEdited,
  };
}

const isForIt = ({ side }: Finding["checks"][number]) => side === "for";

/** Whether a file that it names, or any if it names none, may have changed since. */
function isTouched({ citations }: Finding, { files }: Earlier): boolean {
  const named = byNearness([], citations).map(({ path }) => path);
  return !files || files.some((path) => named.length === 0 || named.includes(path));
}
