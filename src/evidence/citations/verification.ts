import { z } from "zod";
import { CheckedCitation } from "../../ledger/citation.ts";
import { Claim } from "../../ledger/claim.ts";

const RecheckedClaim = Claim.pick({ id: true, claim: true, status: true }).extend({
  evidence: z
    .enum(["holds", "changed", "unknown"])
    .describe("`changed` if a quote is gone, else `unknown` if one could not be checked."),
  citations: z.array(CheckedCitation).describe("Those that passed in the run, as they stand now."),
  now: z
    .enum(["fixed", "open", "unknown"])
    .optional()
    .describe("With `--run-checks`: what a finding's script says of today's code."),
  why: z.string().optional().describe("The reason for `now`."),
  blocks: z.boolean().optional().describe("It is serious, was confirmed, and is not fixed."),
});

export const Verification = z.object({
  citations: z.array(CheckedCitation).describe("In the order of the input."),
  run: z.string().optional().describe("For a verdict: its run."),
  claims: z
    .array(RecheckedClaim)
    .optional()
    .describe("For a verdict: each claim that had a passed citation, or that has `now`."),
});

export type RecheckedClaim = z.infer<typeof RecheckedClaim>;
export type Verification = z.infer<typeof Verification>;
