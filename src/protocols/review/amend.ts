import { z } from "zod";
import type { Brief } from "../../brief/brief.ts";
import type { Hearing } from "../../hearing/hearing.ts";
import { enterClaims, type Ledger } from "../../ledger/ledger.ts";
import { ledgerOf } from "../../ledger/reopen.ts";
import { listOf } from "../../report/phrases.ts";
import { AMENDMENT, hearAmendment, withAmendments } from "../examination/amend.ts";
import { runChecks, takeWagers } from "../examination/settle.ts";
import { withChanges } from "../examination/what-changed.ts";
import type { Reopening } from "../protocol.ts";
import { adjudicate } from "./adjudicate.ts";
import { describeChange, draftsOf, FindingAnswer } from "./findings.ts";
import { tryFixes } from "./fixes.ts";
import { amendmentTask } from "./prompts.ts";
import type { ReviewRules } from "./review.ts";
import { markOlder } from "./standing.ts";
import type { ReviewRuling } from "./verdict.ts";

export async function amendReview(
  plain: Hearing,
  _: Brief,
  { change, changedSince = [] }: ReviewRules,
  reopening: Reopening<ReviewRuling>,
): Promise<ReviewRuling> {
  const { earlier, latest } = reopening;
  const { round } = latest;
  const hearing = withAmendments(plain, reopening);
  const heard = await hearAmendment(hearing, ledgerOf(hearing.seats, earlier), reopening, {
    task: `${AMENDMENT}\n\n${amendmentTask(await hearing.machine())}`,
    background: await describeChange(hearing, change),
    ofChange: true,
    fields: { newFindings: z.array(FindingAnswer).default([]) },
  });

  // A new finding is not debated, so only the scripts of attacks are put to the other side.
  let ledger = await takeWagers(hearing, heard.ledger, round);
  for (const [seat, { newFindings }] of heard.answers) {
    ledger = enterClaims(
      ledger,
      { seat, round, cap: Infinity },
      await draftsOf(hearing, newFindings),
    );
  }
  ledger = markNewOlder(await runChecks(hearing, ledger), round, change);

  const ruling = adjudicate({
    ledger,
    change,
    summaries: earlier.summaries,
    fixes: await fixesOf(hearing, ledger, earlier),
    ownChecks: hearing.ownChecks,
    gaps: changedSince.length > 0 ? [unseen(changedSince)] : [],
  });
  return withChanges({ ...ruling, warnings: [...heard.warnings, ...ruling.warnings] }, reopening, {
    replies: heard.replies,
    standing: ({ standing }) => standing,
  });
}

function markNewOlder(ledger: Ledger, round: number, { files }: ReviewRules["change"]): Ledger {
  const kept = ledger.entries.filter((entry) => entry.round < round);
  const fresh = markOlder({ ...ledger, entries: ledger.entries.slice(kept.length) }, files);
  return { ...ledger, entries: [...kept, ...fresh.entries] };
}

/** The change is the same, so a fix that was tested stays tested. */
async function fixesOf(hearing: Hearing, ledger: Ledger, { claims }: ReviewRuling) {
  const tested = claims.flatMap(({ id, fix }) => (fix?.tested ? [[id, fix] as const] : []));
  const entries = ledger.entries.filter((entry) => !tested.some(([id]) => id === entry.id));
  return new Map([...tested, ...(await tryFixes(hearing, { ...ledger, entries }))]);
}

function unseen(paths: readonly string[]): string {
  const named = [...paths.slice(0, 3), ...(paths.length > 3 ? [`${paths.length - 3} more`] : [])];
  return `${listOf(named)} changed after the review, and no seat has reviewed that. Review again.`;
}
