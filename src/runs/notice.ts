import { z } from "zod";
import { FORMAT } from "../hearing/case.ts";
import { ProtocolName } from "../protocols/catalog.ts";

/** What the user is told before the first call. */
export const Notice = z.object({
  protocol: ProtocolName,
  project: z.string(),
  seats: z.array(
    z.object({
      name: z.string(),
      family: z.string(),
      model: z.string().nullable(),
      provider: z.string(),
      billing: z.string(),
    }),
  ),
  receives: z.string().describe("What the providers receive."),
  mostCalls: z.number().int().describe("Apart from smoke tests, one re-ask and retries of a call."),
  notes: z.array(z.string()),
  alwaysAsks: z.boolean().optional().describe("The user must agree to each such run."),
});

export type Notice = z.infer<typeof Notice>;

/** What a dry run gives: the notice, and the first prompt. Nothing was sent or stored. */
export const Plan = Notice.extend({
  format: z.literal(FORMAT),
  state: z.literal("planned"),
  prompt: z.string().nullable(),
});

export type Plan = z.infer<typeof Plan>;
