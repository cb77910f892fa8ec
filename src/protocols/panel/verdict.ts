import { z } from "zod";
import { Envelope, Ruling } from "../../hearing/verdict.ts";
import { ExaminedClaim } from "../../ledger/claim.ts";
import { Outcome } from "../../ledger/outcome.ts";

const SeatPosition = z.object({
  seat: z.string(),
  round: z.number().int(),
  question: z.string().optional().describe("Its id, where the brief asks several."),
  position: z.string(),
  words: z.string().optional().describe("The seat's own, where it was merged with another."),
  proposes: z.boolean().optional().describe("Whether it found that the brief proposes an action."),
  recommendation: z.string(),
});

const Answer = z.object({
  outcome: Outcome,
  position: z.string().nullable(),
  basis: z.enum([
    "independent-agreement",
    "cross-examination",
    "check",
    "tie-break",
    "amendment",
    "unresolved",
  ]),
  reason: z.string().describe("How the outcome was reached, or why there is none."),
  recommendation: z
    .object({ seat: z.string(), text: z.string() })
    .nullable()
    .describe("The answer, in the words of a seat that holds it."),
});

export const PanelRuling = Ruling.extend({
  ...Answer.shape,
  questions: z
    .array(z.object({ id: z.string(), question: z.string(), ...Answer.shape }))
    .optional()
    .describe("The answer to each of several. The ids of its claims start with its own: Q2.A1."),
  stances: z.array(SeatPosition).describe("What each seat held after each round."),
  claims: z.array(ExaminedClaim),
});

export const PanelVerdict = Envelope.extend({ protocol: z.literal("panel"), ...PanelRuling.shape });

export type Answer = z.infer<typeof Answer>;
export type PanelRuling = z.infer<typeof PanelRuling>;
export type PanelVerdict = z.infer<typeof PanelVerdict>;
