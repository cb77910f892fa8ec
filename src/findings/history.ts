import { z } from "zod";

export const Standing = z.enum(["confirmed", "contested", "unexamined", "dismissed"]);

const Dismissal = z.object({
  because: z.string(),
  at: z.string(),
  byAgent: z.boolean(),
  lapsed: z.boolean().optional().describe("Its lines have changed since, so it no longer holds."),
});

export type Dismissal = z.infer<typeof Dismissal>;

/** The fields that tell what became of a finding in a line of reviews. */
export const pastFields = {
  history: z
    .enum(["new", "open", "fixed", "dismissed"])
    .default("new")
    .describe("`dismissed` is the user's word. It and `fixed` have the standing `dismissed`."),
  firstRun: z.string().optional().describe("The run that found it, if that was an earlier one."),
  dismissal: Dismissal.optional().describe("The user's latest."),
  whenOpen: z
    .object({ standing: Standing, why: z.string() })
    .optional()
    .describe("Of one that is fixed or dismissed: how it stands if it comes back."),
};
