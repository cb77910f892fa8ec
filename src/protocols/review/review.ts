import { z } from "zod";
import type { Brief } from "../../brief/brief.ts";
import { ReviewedChange } from "../../evidence/change/change.ts";
import type { Hearing } from "../../hearing/hearing.ts";
import { hasDisputes } from "../../ledger/disputes.ts";
import { listClaims } from "../../ledger/status.ts";
import { limits } from "../../system/limits.ts";
import { refuseUnseen } from "../examination/amend.ts";
import { consultClerk } from "../examination/clerk.ts";
import { examine } from "../examination/cross-examine.ts";
import { hasWaitingCheck, runChecks, takeWagers } from "../examination/settle.ts";
import type { Protocol } from "../protocol.ts";
import { adjudicate } from "./adjudicate.ts";
import { reviewAlternatives } from "./alternatives.ts";
import { amendReview } from "./amend.ts";
import { collectFindings, describeChange } from "./findings.ts";
import { tryFixes } from "./fixes.ts";
import { crossExaminationTask } from "./prompts.ts";
import { disputeFindings, markOlder } from "./standing.ts";
import { type ReviewRuling, ReviewVerdict } from "./verdict.ts";
import { reviewAccount } from "./view.ts";

const Rules = z.object({
  change: ReviewedChange,
  /** In an amended review: the files that changed after it, and that no seat has reviewed. */
  changedSince: z.array(z.string()).optional(),
});

export type ReviewRules = z.infer<typeof Rules>;

async function hear(hearing: Hearing, _: Brief, { change }: ReviewRules): Promise<ReviewRuling> {
  const { ledger: found, summaries } = await collectFindings(hearing, change);
  let ledger = markOlder(found, change.files);
  ledger = disputeFindings((await consultClerk(hearing, ledger)) ?? ledger);

  if (hasDisputes(ledger)) {
    hearing.show(listClaims(ledger, { pending: true }));
    ({ ledger } = await examine(hearing, ledger, {
      round: 1,
      step: "cross-examination",
      task: crossExaminationTask(await hearing.machine()),
      background: await describeChange(hearing, change),
      ofChange: true,
      schema: (moves) => moves,
    }));
    ledger = await runChecks(hearing, await takeWagers(hearing, ledger, 1));
  }
  const fixes = await tryFixes(hearing, ledger);
  return adjudicate({ ledger, summaries, change, fixes, ownChecks: hearing.ownChecks });
}

export const review: Protocol<ReviewRules, ReviewRuling, ReviewVerdict> = {
  Verdict: ReviewVerdict,
  account: reviewAccount,
  alternatives: reviewAlternatives,
  Rules,
  seats: { least: 2, most: limits.seats },
  // Two tries at a review, a second look, cross-examination and wagers; and the clerk.
  mostCalls: (seats) => 5 * seats + 1,
  isOpen: hasWaitingCheck,
  hear,
  amending: {
    // The round, and its wagers.
    mostCalls: (seats) => 2 * seats,
    refuse: refuseUnseen,
    frame: async (...given) => (await import("./read-same-change.ts")).findSameChange(...given),
    hear: amendReview,
  },
};
