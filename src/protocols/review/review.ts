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
import { reviewAlternatives } from "./alternatives.ts";
import { amendReview, refuseAmendment } from "./amend.ts";
import { carryFindings } from "./carry.ts";
import { Earlier } from "./earlier.ts";
import { collectFindings, describeChange } from "./findings.ts";
import { tryFixes } from "./fixes.ts";
import { weighWords } from "./follow-up.ts";
import { crossExaminationTask } from "./prompts.ts";
import { isPartial } from "./reading.ts";
import { disputeFindings, markOlder } from "./standing.ts";
import { type ReviewRuling, ReviewVerdict } from "./verdict.ts";
import { reviewAccount } from "./view.ts";

const Rules = z.object({
  change: ReviewedChange,
  target: z.string().optional(),
  since: Earlier.optional(),
  /** In an amended review: the files that changed after it, and that no seat has reviewed. */
  changedSince: z.array(z.string()).optional(),
  /** What keeps the change from `ship`, and is not among its files. */
  gaps: z.array(z.string()).optional(),
});

export type ReviewRules = z.infer<typeof Rules>;

async function hear(hearing: Hearing, _: Brief, rules: ReviewRules): Promise<ReviewRuling> {
  const { change, since } = rules;
  const earlier = since ? await carryFindings(hearing, change, since) : [];
  const { ledger: found, summaries, words } = await collectFindings(hearing, rules, earlier);
  let ledger = markOlder(found, change.files);
  ledger = disputeFindings((await consultClerk(hearing, ledger)) ?? ledger);

  if (hasDisputes(ledger)) {
    hearing.show(listClaims(ledger, { pending: true }));
    ({ ledger } = await examine(hearing, ledger, {
      round: 1,
      step: "cross-examination",
      task: crossExaminationTask(await hearing.machine(), isPartial(rules)),
      background: await describeChange(hearing, rules),
      ofChange: true,
      schema: (moves) => moves,
    }));
    ledger = await runChecks(hearing, await takeWagers(hearing, ledger, 1));
  }
  const fixes = await tryFixes(hearing, ledger);
  const carried = since ? earlier.map((one) => weighWords(one, words, ledger, since)) : [];
  return adjudicate({
    ...rules,
    ledger,
    summaries,
    words,
    fixes,
    carried,
    ownChecks: hearing.ownChecks,
  });
}

export const review: Protocol<ReviewRules, ReviewRuling, ReviewVerdict> = {
  Verdict: ReviewVerdict,
  account: reviewAccount,
  alternatives: reviewAlternatives,
  Rules,
  migrate(rules, notes) {
    const unseen = notes.filter((note) => note.startsWith("Changed, but not reviewed: "));
    return { ...rules, gaps: unseen.map((note) => `${note} Review the change again.`) };
  },
  seats: { least: 2, most: limits.seats },
  // Two tries at a review, a second look, cross-examination and wagers; and the clerk.
  mostCalls: (seats) => (seats > 0 ? 5 * seats + 1 : 0),
  isOpen: ({ claims }) => hasWaitingCheck({ claims: claims.filter((one) => !one.whenOpen) }),
  hear,
  amending: {
    // The round, and its wagers.
    mostCalls: (seats) => 2 * seats,
    refuse: refuseAmendment,
    frame: async (...given) => (await import("./read-same-change.ts")).findSameChange(...given),
    hear: amendReview,
  },
};
