import { z } from "zod";
import { amendOptions } from "../options/amend.ts";
import { decideOptions, dismissOptions, retroOptions } from "../options/decisions.ts";
import { finishedRun } from "../runs/add-to-run.ts";
import { amend } from "../runs/amend.ts";
import { decide, retro } from "../runs/decide.ts";
import { dismiss } from "../runs/dismiss.ts";
import type { Notice } from "../runs/notice.ts";
import { TribunalError } from "../system/error.ts";
import { type Bounds, checkBudgets, confinedPath, confinedProject } from "./bounds.ts";
import { inputSchema, readInput, shapeOf } from "./inputs.ts";
import type { Reply } from "./reply.ts";
import { uriOf } from "./resources.ts";
import type { Opened } from "./starting-runs.ts";
import { clipLine } from "./summary.ts";

const Head = z.object({
  action: z.enum(["amend", "dismiss", "decide", "retro"]),
  run: z.string(),
  text: z.string().optional(),
});

export const FollowUpInput = inputSchema({
  ...Head.shape,
  ...shapeOf({ ...amendOptions, ...decideOptions, ...retroOptions }, { described: false }),
});

type Input = z.infer<typeof Head>;

/** The project of a finished run. A call may work on none outside the server's folder. */
async function projectOf(bounds: Bounds, run: string): Promise<string> {
  return confinedProject(bounds, (await finishedRun(run)).verdict.record.project);
}

/** Opens the child run, and hands it to a process of its own. */
export async function openAmendment(
  { action, run, text = "", ...input }: Input,
  bounds: Bounds,
  signal: AbortSignal,
): Promise<Opened> {
  const project = await projectOf(bounds, run);
  const confined = (path: string) => confinedPath(bounds, project, path);
  const given = readInput(amendOptions, input, confined, `call to ${action}`);
  await checkBudgets(bounds, project, given);

  let notice: Notice | undefined;
  const result = await amend(run, text, {
    ...given,
    byAgent: true,
    config: bounds.config,
    detach: true,
    signal,
    confirm(shown) {
      notice = shown;
      return !signal.aborted;
    },
  });
  return { result, notice };
}

/** Keeps the user's word beside a verdict. */
export async function record(
  { action, run, text, ...input }: Input,
  bounds: Bounds,
): Promise<Reply> {
  await projectOf(bounds, run);
  const owner = `call to ${action}`;
  if (action === "decide") {
    const { because = "" } = readInput(decideOptions, input, String, owner);
    const { run: id, choice } = await decide(run, text ?? "", { because, byAgent: true });
    return { run: id, recorded: "decision", choice: clipLine(choice), adr: uriOf(id, "adr") };
  }
  if (text !== undefined) {
    throw new TribunalError("usage", `A ${owner} does not take text.`, "Leave it out.");
  }
  if (action === "dismiss") {
    const options = { ...dismissOptions, claim: amendOptions.claim };
    const { claim = "", because = "" } = readInput(options, input, String, owner);
    const dismissal = await dismiss(run, claim, because, { byAgent: true });
    return { run: dismissal.run, recorded: dismissal.kind, claim: dismissal.claim };
  }
  const given = readInput(retroOptions, input, String, owner);
  const { run: id, kind } = await retro(run, { ...given, byAgent: true });
  return { run: id, recorded: kind };
}
