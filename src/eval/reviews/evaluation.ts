import { z } from "zod";
import { Outcome } from "../../ledger/outcome.ts";
import { Evaluation, Spending } from "../evaluation.ts";
import { Rate } from "../rate.ts";

const Claims = z.array(z.string());

/** What one contender made of one change. */
const Mark = Spending.extend({
  proved: Claims.nullable().describe(
    "The findings whose script shows a defect that the fix ends. Null if no script was run there.",
  ),
  located: Claims.describe("The findings that cite lines which the fix changed."),
  blocking: Claims.describe("The findings for which it blocked the change."),
});

export type Mark = z.infer<typeof Mark>;

const ChangeResult = z.object({
  id: z.string(),
  project: z.string(),
  base: z.string(),
  head: z.string(),
  fix: z.string().nullable().describe("Null for a change that is believed clean."),
  outcome: Outcome,
  seats: z.array(Mark.extend({ name: z.string() })),
  pooled: Mark,
  tribunal: Mark,
  deviations: z.number().int(),
  record: z.string().describe("The folder of its run."),
});

export type ChangeResult = z.infer<typeof ChangeResult>;

const ReviewScore = Spending.extend({
  proved: Rate.nullable().describe("Of the regressions. Null if scripts were not run."),
  located: Rate.describe("Of the regressions."),
  blocked: Rate.describe("Of the regressions, for whatever finding."),
  cleanBlocked: Rate.describe("Of the clean changes. Each is a possible false alarm."),
});

export type ReviewScore = z.infer<typeof ReviewScore>;

/** An evaluation on changes. Every figure is over the cases in `results`. */
export const ReviewEvaluation = Evaluation.pick({
  format: true,
  state: true,
  cases: true,
  reused: true,
  calls: true,
  cost: true,
  failures: true,
}).extend({
  seats: z
    .array(ReviewScore.extend({ name: z.string(), family: z.string() }))
    .describe("Each seat alone: its first review, before any quote was checked or script run."),
  pooled: ReviewScore.describe("All first reviews together, with no examination."),
  tribunal: ReviewScore.describe("The findings that the verdict keeps. Only `dont` blocks."),
  results: z.array(ChangeResult),
});

export type ReviewEvaluation = z.infer<typeof ReviewEvaluation>;
