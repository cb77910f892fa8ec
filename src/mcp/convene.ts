import { z } from "zod";
import { conveners } from "../library/protocols/conveners.ts";
import { ProtocolName } from "../run/case.ts";
import type { Notice } from "../run/notice.ts";
import { TribunalError } from "../system/error.ts";
import { type Bounds, checkBudgets, confinedPath, confinedProject } from "./bounds.ts";
import type { Opened } from "./openings.ts";
import { OwnInput, ownOptions } from "./own-options.ts";

/** What a call may set both when a run starts and when it is resumed. */
export const permissions = {
  runChecks: z
    .boolean()
    .optional()
    .describe("Run seats' scripts, in a sandbox. Ask the user first."),
  maxCalls: z.number().optional(),
  maxCost: z.number().optional().describe("US dollars."),
};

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
  confirmed: z
    .boolean()
    .optional()
    .describe("committee: the user confirmed the decision, rubric, providers and billing."),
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
    ...(await ownOptions(protocol, input, confined)),
    ...{ question, context, seats, runChecks, maxCalls, maxCost, dryRun, signal },
    brief: { constraints },
    briefFile: briefFile && confined(briefFile),
    files: files?.map(confined),
    cwd: project,
    config: bounds.config,
    detach: true,
    confirm(given) {
      if (protocol === "committee" && !confirmed) throw unconfirmed();
      notice = given;
      return !signal.aborted;
    },
  });
  return { result, notice };
}

function unconfirmed(): TribunalError {
  return new TribunalError(
    "declined",
    "A committee needs the user's word that the material may go to both providers.",
    "Show them the notice from dryRun. If they agree, and each may bill, set confirmed.",
  );
}
