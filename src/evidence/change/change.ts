import { z } from "zod";

/** What a review is about. */
export const Change = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("uncommitted") }),
  z.object({ kind: z.literal("staged") }),
  /** All that was done since the branch left `ref`, committed or not. */
  z.object({ kind: z.literal("base"), ref: z.string() }),
  z.object({ kind: z.literal("patch"), text: z.string() }),
]);

export type Change = z.infer<typeof Change>;
