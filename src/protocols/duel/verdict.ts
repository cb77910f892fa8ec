import { z } from "zod";
import { Envelope, Ruling } from "../protocol.ts";

export const DuelVerdict = Envelope.extend({ protocol: z.literal("duel"), ...Ruling.shape });
export type DuelVerdict = z.infer<typeof DuelVerdict>;
