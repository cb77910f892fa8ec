import { z } from "zod";
import { ProtocolName } from "../hearing/case.ts";
import type { Notice } from "../hearing/notice.ts";
import { conveners } from "../runs/conveners.ts";
import { type Bounds, checkBudgets, confinedPath, confinedProject } from "./bounds.ts";
import { OwnInput, ownOptions } from "./own-options.ts";
import { checkConsent, permissions } from "./permissions.ts";
import type { Opened } from "./starting-runs.ts";

/** It has no config file, no check of the caller's own, no sandbox switch and no place to write. */
export const ConveneInput = z.strictObject({
  protocol: ProtocolName.describe(
    "panel: decide a costly question. review: a code change. debate: argue it, by mode. " +
      "duel: a critic attacks one answer. tiebreak: two close implementations, or two reviews. " +
      "committee: choose under a weighted rubric, only if asked for by name.",
  ),
  question: z.string().optional().describe("In the user's words."),
  context: z.string().optional().describe("Only what helps, never the whole conversation."),
  constraints: z.array(z.string()).optional(),
  briefFile: z.string().optional(),
  files: z.array(z.string()).optional().describe("What seats should read first."),
  seats: z
    .array(z.string())
    .optional()
    .describe(
      "Chosen for you by default. codex, claude, gemini, each with an optional :MODEL; " +
        "openai:MODEL; a name from the user's config; or host:VENDOR, which is you.",
    ),
  cwd: z.string().optional().describe("The project, if not the server's folder."),
  ...permissions,
  dryRun: z.boolean().optional().describe("Only say who would receive what, and who bills."),
  ...OwnInput.shape,
});

/** Opens a run, and hands it to a process of its own. */
export async function open(
  input: z.infer<typeof ConveneInput>,
  bounds: Bounds,
  signal: AbortSignal,
): Promise<Opened> {
  const { protocol, question, context, constraints, briefFile, files, seats } = input;
  const { runChecks, maxCalls, maxCost, dryRun, confirmed } = input;
  const project = confinedProject(bounds, input.cwd);
  const confined = (path: string) => confinedPath(bounds, project, path);
  await checkBudgets(bounds, project, input);

  let notice: Notice | undefined;
  const result = await conveners[protocol]({
    ...ownOptions(protocol, input, confined),
    ...{ question, context, seats, runChecks, maxCalls, maxCost, dryRun, signal },
    brief: { constraints },
    briefFile: briefFile && confined(briefFile),
    files: files?.map(confined),
    cwd: project,
    config: bounds.config,
    detach: true,
    confirm(given) {
      notice = given;
      return checkConsent(given, confirmed) && !signal.aborted;
    },
  });
  return { result, notice };
}
