import { z } from "zod";
import { Envelope, Ruling } from "../protocol.ts";

export const DebateVerdict = Envelope.extend({ protocol: z.literal("debate"), ...Ruling.shape });
export type DebateVerdict = z.infer<typeof DebateVerdict>;
