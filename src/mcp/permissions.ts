import { z } from "zod";
import type { Notice } from "../hearing/notice.ts";
import { TribunalError } from "../system/error.ts";

/** What a call may allow, both when a run starts and when it is resumed. */
export const permissions = {
  runChecks: z
    .boolean()
    .optional()
    .describe("Run seats' scripts in a sandbox. Ask the user first."),
  maxCalls: z.number().optional(),
  maxCost: z.number().optional().describe("US dollars."),
  confirmed: z
    .boolean()
    .optional()
    .describe("committee: the user confirmed the decision, rubric, providers and billing."),
};

/** The client asks the user about each call, and that is the consent. A committee needs more. */
export function checkConsent({ protocol, seats }: Notice, confirmed = false): true {
  if (protocol !== "committee" || confirmed) return true;
  const terms = seats.map(({ name, provider, billing }) => `${name}: ${provider}, ${billing}`);
  throw new TribunalError(
    "declined",
    `A committee needs the user's word. Nothing was sent. Its members are ${terms.join("; ")}.`,
    "Ask whether the material may go to both, and each may bill. If so, set confirmed.",
  );
}
