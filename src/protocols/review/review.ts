import { z } from "zod";
import type { Brief } from "../../brief/brief.ts";
import { ReviewedChange } from "../../evidence/change/change.ts";
import type { Hearing } from "../../hearing/hearing.ts";
import { hasDisputes } from "../../ledger/disputes.ts";
import { listClaims } from "../../ledger/status.ts";
import { limits } from "../../system/limits.ts";
import { consultClerk } from "../examination/clerk.ts";
import { examine } from "../examination/cross-examine.ts";
import { hasWaitingCheck, runChecks, takeWagers } from "../examination/settle.ts";
import type { Protocol } from "../protocol.ts";
import { adjudicate } from "./adjudicate.ts";
import { collectFindings } from "./findings.ts";
import { CROSS_EXAMINATION } from "./prompts.ts";
import { disputeFindings } from "./standing.ts";
import { type ReviewRuling, ReviewVerdict } from "./verdict.ts";
import { reviewAccount } from "./view.ts";

const Rules = z.object({ change: ReviewedChange });

export type ReviewRules = z.infer<typeof Rules>;

async function hear(hearing: Hearing, _: Brief, { change }: ReviewRules): Promise<ReviewRuling> {
  let { ledger, summaries } = await collectFindings(hearing);
  ledger = disputeFindings((await consultClerk(hearing, ledger)) ?? ledger);

  if (hasDisputes(ledger)) {
    hearing.show(listClaims(ledger, { pending: true }));
    const round = { round: 1, step: "cross-examination", task: CROSS_EXAMINATION };
    ({ ledger } = await examine(hearing, ledger, { ...round, schema: (moves) => moves }));
    ledger = await takeWagers(hearing, ledger, 1);
  }
  return { ...adjudicate(await runChecks(hearing, ledger), summaries), change };
}

export const review: Protocol<ReviewRules, ReviewRuling, ReviewVerdict> = {
  Verdict: ReviewVerdict,
  account: reviewAccount,
  Rules,
  seats: { least: 2, most: limits.seats },
  // A review, cross-examination and wagers; and the clerk.
  mostCalls: (seats) => 3 * seats + 1,
  isOpen: hasWaitingCheck,
  hear,
};
