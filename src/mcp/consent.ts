import { z } from "zod";
import type { Notice } from "../runs/notice.ts";
import { TribunalError } from "../system/error.ts";

export const confirmed = z
  .boolean()
  .optional()
  .describe("committee: the user confirmed the decision, rubric, providers and billing.");

/** The client asks the user about each call, and that is the consent. Some protocols need more. */
export function checkConsent({ protocol, seats, alwaysAsks }: Notice, isConfirmed = false): true {
  if (!alwaysAsks || isConfirmed) return true;
  const terms = seats.map(({ name, provider, billing }) => `${name}: ${provider}, ${billing}`);
  throw new TribunalError(
    "declined",
    `A ${protocol} needs the user's word. Nothing was sent. Its members are ${terms.join("; ")}.`,
    "Ask whether the material may go to both, and each may bill. If so, set confirmed.",
  );
}
