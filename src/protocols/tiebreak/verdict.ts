import { z } from "zod";
import { Envelope, Ruling } from "../protocol.ts";

export const TiebreakVerdict = Envelope.extend({
  protocol: z.literal("tiebreak"),
  ...Ruling.shape,
});
export type TiebreakVerdict = z.infer<typeof TiebreakVerdict>;
