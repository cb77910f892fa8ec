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

export const ChangedFile = z.object({
  path: z.string(),
  before: z.string().optional().describe("The old path of a renamed file."),
  status: z.enum(["added", "modified", "deleted", "renamed"]),
  binary: z.boolean(),
});

export type ChangedFile = z.infer<typeof ChangedFile>;

/** The name of the diff among a snapshot's extras. */
export const DIFF_FILE = "change.diff";
