import { z } from "zod";
import { Envelope } from "../../hearing/verdict.ts";
import { Contest, Proceedings } from "../debate/verdict.ts";
import { Conflict, ReviewStance } from "./conflict.ts";
import { Candidate } from "./standings.ts";

const Condition = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("scores"), margin: z.number(), standings: z.array(Candidate) }),
  z.object({
    kind: z.literal("reviews"),
    reviews: z.array(ReviewStance),
    conflicts: z.array(Conflict),
  }),
]);

export const TiebreakRuling = Proceedings.extend({
  winner: z.string().nullable().describe("The name of an implementation or of a review."),
  condition: Condition.describe("What code tested, to see whether a debate was needed."),
  sides: z.record(z.string(), z.string()).describe("The names that seats knew as A and B."),
  result: Contest.nullable().describe("Null if there was no debate."),
});

export const TiebreakVerdict = Envelope.extend({
  protocol: z.literal("tiebreak"),
  ...TiebreakRuling.shape,
});

export type TiebreakRuling = z.infer<typeof TiebreakRuling>;
export type TiebreakVerdict = z.infer<typeof TiebreakVerdict>;
