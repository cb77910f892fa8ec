import { z } from "zod";
import { Envelope, Ruling } from "../../hearing/verdict.ts";
import { CheckedCitation } from "../../ledger/citation.ts";
import { Claim } from "../../ledger/claim.ts";

export const ClaimFate = z.enum(["retained", "revised", "dropped", "unresolved"]);
export const Reply = z.enum(["concede", "defend", "leave-open"]);

const DuelClaim = Claim.extend({
  status: ClaimFate,
  reason: z.string().describe("Why it has this status."),
  firstWords: z.string().describe("The claim as it was first listed."),
});

const Objection = z.object({
  id: z.string(),
  against: z.array(z.string()).describe("Ids of claims. None, if it is about what is missing."),
  objection: z.string(),
  material: z.boolean(),
  settledBy: z.string().nullable().describe("What the critic says would settle it."),
  response: z
    .object({ move: Reply, reason: z.string(), citations: z.array(CheckedCitation) })
    .nullable()
    .describe("Only an objection that is not material may have none."),
});

const Exchange = z.object({
  assessment: z.string().nullable().describe("The critic's view of the answer as a whole."),
  objections: z.array(Objection),
  answer: z.string().describe("The answer as this exchange left it."),
});

export const DuelRuling = Ruling.extend({
  answer: z.string().describe("The final answer, which the defender wrote."),
  originalAnswer: z.string(),
  defender: z.string(),
  critic: z.object({
    seat: z.string(),
    model: z.string().nullable().describe("As the vendor reported it; if pasted, as the user did."),
    pasted: z.boolean().describe("The user supplied the critiques, so their source is unverified."),
  }),
  exchanges: z.array(Exchange).describe("Those that were completed."),
  roundsAsked: z.number().int(),
  mostUsefulChange: z.string().nullable(),
  uncertain: z.array(z.string()).describe("What the defender says is still uncertain."),
  claims: z.array(DuelClaim),
});

export const DuelVerdict = Envelope.extend({ protocol: z.literal("duel"), ...DuelRuling.shape });

export type DuelClaim = z.infer<typeof DuelClaim>;
export type Objection = z.infer<typeof Objection>;
export type Exchange = z.infer<typeof Exchange>;
export type DuelRuling = z.infer<typeof DuelRuling>;
export type DuelVerdict = z.infer<typeof DuelVerdict>;
