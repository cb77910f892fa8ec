import { z } from "zod";
import { Check, Edit, Trial } from "./check.ts";
import { CheckedCitation } from "./citation.ts";

export const Basis = z.enum(["artifact", "assumption", "external", "speculative"]);

export const ProposedFix = z.object({ summary: z.string(), edits: z.array(Edit).default([]) });

const SecondLook = z.object({
  move: z.enum(["keep", "withdraw", "old", "unanswered"]),
  reason: z.string(),
  first: z
    .object({ citations: z.array(CheckedCitation), check: Check.optional(), run: Trial.optional() })
    .describe("Its evidence as it was before the second look."),
});

/** One seat's claim, in its own words. */
export const Statement = z.object({
  id: z.string(),
  seat: z.string(),
  claim: z.string(),
  basis: Basis,
  citations: z.array(CheckedCitation),
  confidence: z.number(),
  falsifier: z.string(),
  decisive: z.boolean(),
  position: z.string().optional().describe("What its author held when making it."),
  severity: z.number().optional(),
  scenario: z.string().optional(),
  uncited: z.boolean().optional().describe("It says that it rests on the files, and cites none."),
  old: z.boolean().optional().describe("The defect is older than the change."),
  fix: ProposedFix.optional(),
  secondLook: SecondLook.optional(),
});

export const Ground = z.enum(["wrong", "intended", "old", "minor"]);

export const Move = z.object({
  seat: z.string(),
  round: z.number().int(),
  move: z.enum(["attack", "concede", "keep", "withdraw"]),
  ground: Ground.optional().describe("Of an attack on a finding."),
  reason: z.string(),
  citations: z.array(CheckedCitation),
  confidence: z.number().optional(),
  movedBy: z
    .enum(["evidence", "argument"])
    .optional()
    .describe("For a change of mind: checked evidence, or argument alone."),
});

export const Bet = z.object({
  seat: z.string(),
  prediction: z.string().nullable(),
  unfair: z.string().nullable(),
});

export const Wager = z.object({
  id: z.string(),
  seat: z.string(),
  round: z.number().int(),
  claim: z.string().describe("The claim that the check backs or attacks."),
  statement: z.string().optional().describe("The statement that it came with, if it backs one."),
  side: z.enum(["for", "against"]),
  check: Check,
  bets: z.array(Bet),
  run: Trial.optional(),
});

export const WagerResult = z.enum([
  "waiting",
  "vetoed",
  "failed-to-run",
  "inconclusive",
  "author-won",
  "opponent-won",
  "nobody-won",
  "uncontested",
  "self-refuted",
]);

export const Flag = z
  .enum(["struck", "unsupported", "past-cap", "stale"])
  .describe("Why an unexamined claim does not stand.");

export const Status = z.enum([
  "agreed-r0",
  "open",
  "disputed",
  "conceded",
  "overturned",
  "verified",
  "refuted",
  "dropped",
  "surviving-dissent",
]);

/** The fields that a claim has in every protocol's verdict. */
export const Claim = z.object({
  id: z.string(),
  seats: z.array(z.string()),
  claim: z.string(),
  status: z.enum([...Status.options, "retained", "revised", "unresolved"]),
  citations: z.array(CheckedCitation),
  round: z.number().int(),
  moves: z.array(Move).describe("Who attacked it, gave way, kept it or withdrew it."),
});

/** A claim that went through the ledger. Its words are those of the first statement that stands. */
export const ExaminedClaim = Claim.extend({
  ...Statement.omit({ id: true, seat: true, claim: true, citations: true, fix: true }).shape,
  status: Status,
  relayedAs: z.string().optional().describe("The id under which seats saw it."),
  statements: z.array(Statement).describe("Every author's own words."),
  flags: z.array(Flag),
  conflicts: z.array(z.string()),
  dispute: z
    .object({ conflicts: z.array(z.string()), respondents: z.array(z.string()).optional() })
    .optional()
    .describe("The conflicts that were named, and the seats that had to answer it."),
  checks: z.array(Wager.extend({ result: WagerResult })),
});

export type Statement = z.infer<typeof Statement>;
export type SecondLook = z.infer<typeof SecondLook>;
export type Ground = z.infer<typeof Ground>;
export type Move = z.infer<typeof Move>;
export type Bet = z.infer<typeof Bet>;
export type Wager = z.infer<typeof Wager>;
export type WagerResult = z.infer<typeof WagerResult>;
export type Flag = z.infer<typeof Flag>;
export type Status = z.infer<typeof Status>;
export type Claim = z.infer<typeof Claim>;
export type ExaminedClaim = z.infer<typeof ExaminedClaim>;
