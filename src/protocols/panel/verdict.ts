import { z } from "zod";
import { ExaminedClaim } from "../../ledger/claim.ts";
import { Envelope, Ruling } from "../protocol.ts";

const SeatPosition = z.object({
  seat: z.string(),
  round: z.number().int(),
  position: z.string(),
  recommendation: z.string(),
});

export const PanelRuling = Ruling.extend({
  position: z.string().nullable(),
  basis: z.enum(["independent-agreement", "cross-examination", "check", "tie-break", "unresolved"]),
  reason: z.string().describe("How the outcome was reached, or why there is none."),
  recommendation: z
    .object({ seat: z.string(), text: z.string() })
    .nullable()
    .describe("The answer, in the words of a seat that holds it."),
  stances: z.array(SeatPosition).describe("What each seat held after each round."),
  claims: z.array(ExaminedClaim),
});

export const PanelVerdict = Envelope.extend({ protocol: z.literal("panel"), ...PanelRuling.shape });

export type PanelRuling = z.infer<typeof PanelRuling>;
export type PanelVerdict = z.infer<typeof PanelVerdict>;
