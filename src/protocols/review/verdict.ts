import { z } from "zod";
import { ReviewedChange } from "../../evidence/change/change.ts";
import { pastFields, Standing } from "../../findings/history.ts";
import { Envelope, Ruling } from "../../hearing/verdict.ts";
import { CheckedCitation } from "../../ledger/citation.ts";
import { ExaminedClaim } from "../../ledger/claim.ts";
import { Proof } from "../../ledger/proof.ts";

const Fix = z.object({
  summary: z.string(),
  patch: z.string().nullable().describe("For `git apply`. Null if it has no edits that apply."),
  tested: z.boolean().describe("With it, the finding's script no longer shows the defect."),
  problem: z.string().optional().describe("Why it does not apply, or does not help."),
});

const Recheck = z.object({
  seat: z.string(),
  status: z.enum(["open", "fixed"]),
  reason: z.string(),
  citations: z.array(CheckedCitation),
});

export const Finding = ExaminedClaim.extend({
  severity: z.number().int().describe("From 1 to 5, the highest in a statement that stands."),
  scenario: z.string(),
  standing: Standing,
  why: z.string().describe("The reason for its standing."),
  place: z
    .object({ path: z.string(), lines: z.string(), removed: z.boolean().optional() })
    .optional()
    .describe("Its main citation: one inside the change, if it has any."),
  proof: Proof.optional(),
  fix: Fix.optional(),
  ...pastFields,
  today: z.string().optional().describe("Of an open one: what this run learnt of it."),
  rechecks: z.array(Recheck).optional().describe("What this run's seats said of an earlier one."),
});

const Summary = z.object({
  seat: z.string(),
  summary: z.string(),
  citations: z.array(CheckedCitation).describe("Lines that it checked and found sound."),
  unseen: z.array(z.string()).optional().describe("Files that did not fit its chat window."),
  lenses: z.array(z.object({ lens: z.string(), checked: z.string() })).optional(),
});

export const Coverage = z
  .enum(["two-families", "one-family", "none"])
  .describe("Who was shown to have read the change: the weakest link, in a line of runs.");

export const Since = z.object({
  run: z.string(),
  reviewed: z.enum(["all", "changes", "nothing"]).describe("What seats read in this run."),
  why: z.string().optional().describe("Why they read all."),
  files: z.array(z.string()).optional().describe("What changed since, if the two runs compare."),
  owedChecks: z.array(z.string()).describe("Each `--check` that failed, and has not run since."),
  used: z.record(z.string(), z.number()).describe("By letter: the last id of the earlier runs."),
});

export const ReviewRuling = Ruling.extend({
  reason: z.string().describe("How the outcome was reached."),
  change: ReviewedChange,
  target: z.string().optional().describe("The branch that the change was compared with."),
  since: Since.optional(),
  coverage: Coverage.optional(),
  summaries: z.array(Summary),
  claims: z.array(Finding).describe("The findings, the most severe first."),
});

export const ReviewVerdict = Envelope.extend({
  protocol: z.literal("review"),
  ...ReviewRuling.shape,
});

export type Finding = z.infer<typeof Finding>;
export type Fix = z.infer<typeof Fix>;
export type Summary = z.infer<typeof Summary>;
export type ReviewRuling = z.infer<typeof ReviewRuling>;
export type ReviewVerdict = z.infer<typeof ReviewVerdict>;
export type Coverage = z.infer<typeof Coverage>;
export type Since = z.infer<typeof Since>;
export type Recheck = z.infer<typeof Recheck>;
