import { z } from "zod";
import { runOptions } from "../options/common.ts";
import { resumeOptions } from "../options/resume.ts";
import { resume } from "../runs/resume.ts";
import { type Bounds, checkBudgets, confinedPath, confinedRun } from "./bounds.ts";
import { checkConsent } from "./consent.ts";
import { inputSchema, readInput, shapeOf } from "./inputs.ts";
import { type Reply, runReply } from "./reply.ts";

export const ResumeInput = inputSchema({
  run: z.string(),
  ...shapeOf(resumeOptions),
  // These are described in convene.
  ...shapeOf(runOptions, { described: false }),
  confirmed: z.boolean().optional(),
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
  const result = await resume(await confinedRun(bounds, run), {
    ...given,
    // The run may have been started from a terminal with --no-sandbox.
    sandbox: given.runChecks ? true : undefined,
    config: bounds.config,
    confirm: (notice) => checkConsent(notice, confirmed),
    detach: true,
  });
  return runReply(result);
}
