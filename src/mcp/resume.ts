import { z } from "zod";
import { resume } from "../runs/resume.ts";
import { type Bounds, checkBudgets } from "./bounds.ts";
import { checkConsent, permissions } from "./permissions.ts";
import { type Reply, runReply } from "./reply.ts";

export const ResumeInput = z.strictObject({
  run: z.string(),
  ...permissions,
  wait: z.boolean().optional().describe("Sit out a quota."),
  drop: z.array(z.string()).optional().describe("Seats to go on without."),
  replace: z.array(z.strictObject({ seat: z.string(), with: z.string() })).optional(),
  resend: z
    .boolean()
    .optional()
    .describe("Send a duel's failed critique again. It may bill twice."),
  choose: z.string().optional().describe("The user's candidate in a committee's fork."),
});

export async function resumeWithin(
  bounds: Bounds,
  input: z.infer<typeof ResumeInput>,
): Promise<Reply> {
  const { run, replace = [], confirmed, ...chosen } = input;
  await checkBudgets(bounds, bounds.root, chosen);
  const result = await resume(run, {
    ...chosen,
    replace: Object.fromEntries(replace.map((change) => [change.seat, change.with])),
    // The run may have been started from a terminal with --no-sandbox.
    sandbox: chosen.runChecks ? true : undefined,
    config: bounds.config,
    confirm: (notice) => checkConsent(notice, confirmed),
    detach: true,
  });
  return runReply(result);
}
