import { z } from "zod";
import { resumeOptions } from "../options/resume.ts";
import { resume } from "../runs/resume.ts";
import { type Bounds, checkBudgets, confinedPath } from "./bounds.ts";
import { checkConsent, confirmed } from "./consent.ts";
import { readInput, shapeOf } from "./inputs.ts";
import { type Reply, runReply } from "./reply.ts";

export const ResumeInput = z.strictObject({
  run: z.string(),
  ...shapeOf(resumeOptions),
  confirmed,
});

export async function resumeWithin(
  bounds: Bounds,
  { run, confirmed, ...input }: z.infer<typeof ResumeInput>,
): Promise<Reply> {
  const given = readInput(
    resumeOptions,
    input,
    (path) => confinedPath(bounds, bounds.root, path),
    "resume",
  );
  await checkBudgets(bounds, bounds.root, given);
  const result = await resume(run, {
    ...given,
    // The run may have been started from a terminal with --no-sandbox.
    sandbox: given.runChecks ? true : undefined,
    config: bounds.config,
    confirm: (notice) => checkConsent(notice, confirmed),
    detach: true,
  });
  return runReply(result);
}
