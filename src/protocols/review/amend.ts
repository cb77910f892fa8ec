import { z } from "zod";
import type { Brief } from "../../brief/brief.ts";
import { addendaOf } from "../../hearing/addenda.ts";
import type { Hearing } from "../../hearing/hearing.ts";
import { enterClaims, type Ledger } from "../../ledger/ledger.ts";
import { ledgerOf } from "../../ledger/reopen.ts";
import { listOf } from "../../report/phrases.ts";
import { TribunalError } from "../../system/error.ts";
import { AMENDMENT, hearAmendment, refuseUnseen, withAmendments } from "../examination/amend.ts";
import { runChecks, takeWagers } from "../examination/settle.ts";
import { withChanges } from "../examination/what-changed.ts";
import type { Reopening } from "../protocol.ts";
import { adjudicate } from "./adjudicate.ts";
import { dismissed, numbersUsed } from "./earlier.ts";
import { describeChange, draftsOf, FindingAnswer } from "./findings.ts";
import { tryFixes } from "./fixes.ts";
import { amendmentTask } from "./prompts.ts";
import type { ReviewRules } from "./review.ts";
import { markOlder } from "./standing.ts";
import type { ReviewRuling, ReviewVerdict } from "./verdict.ts";

type Amended = ReviewRuling & Pick<ReviewVerdict, "addenda">;

/** The findings that this run's seats did not make, or that the user dismissed. They stay as they are. */
function settledIn({ claims, addenda = [] }: Amended) {
  return claims.flatMap((finding) => {
    const said = addendaOf(addenda, "dismissal").findLast(({ claim }) => claim === finding.id);
    if (!said) return finding.history === "new" ? [] : finding;
    return dismissed(finding, { because: said.because, at: said.at, byAgent: said.byAgent });
  });
}

export function refuseAmendment(earlier: Amended, about: string | undefined): void {
  if (earlier.since?.reviewed === "nothing") {
    const problem = "This review called no seat, as nothing had changed.";
    throw new TribunalError("usage", problem, `Amend the run before it, ${earlier.since.run}.`);
  }
  const { history, firstRun } = settledIn(earlier).find(({ id }) => id === about) ?? {};
  refuseUnseen(earlier, about);
  if (!history) return;
  const why = history === "open" ? `it was argued in run ${firstRun}` : `it is ${history}`;
  const next = history === "open" ? "Amend that run, or dismiss it." : "Leave out --claim.";
  throw new TribunalError("usage", `${about} cannot be put to the seats: ${why}.`, next);
}

export async function amendReview(
  plain: Hearing,
  _: Brief,
  { change, target, since, changedSince = [] }: ReviewRules,
  reopening: Reopening<ReviewRuling>,
): Promise<ReviewRuling> {
  const { earlier, latest } = reopening;
  const { round } = latest;
  const hearing = withAmendments(plain, reopening);
  const carried = settledIn(earlier);
  const claims = earlier.claims.filter(({ id }) => !carried.some((one) => one.id === id));
  const used = since || carried.length > 0 ? numbersUsed(earlier) : undefined;
  const stored = { ...ledgerOf(hearing.seats, { claims }), used };
  const heard = await hearAmendment(hearing, stored, reopening, {
    task: `${AMENDMENT}\n\n${amendmentTask(await hearing.machine())}`,
    background: await describeChange(hearing, { change }),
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
    target,
    since,
    carried,
    words: [],
    coverage: earlier.coverage,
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
