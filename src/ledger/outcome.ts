import { z } from "zod";

export const Outcome = z.enum([
  "ship",
  "dont",
  "decided",
  "decide-after-check",
  "human-call",
  "reported",
]);

export type Outcome = z.infer<typeof Outcome>;
