import { z } from "zod";
import { Envelope, Ruling } from "../protocol.ts";

export const CommitteeVerdict = Envelope.extend({
  protocol: z.literal("committee"),
  ...Ruling.shape,
});
export type CommitteeVerdict = z.infer<typeof CommitteeVerdict>;
