import { z } from "zod";
import { Envelope, Ruling } from "../protocol.ts";

export const ReviewVerdict = Envelope.extend({ protocol: z.literal("review"), ...Ruling.shape });
export type ReviewVerdict = z.infer<typeof ReviewVerdict>;
