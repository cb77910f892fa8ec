import type { Command } from "commander";
import { retroOptions } from "../../options/decisions.ts";
import { retro } from "../../runs/decide.ts";
import { lookBack } from "../../runs/look-back.ts";
import { lookBackBlocks } from "../../runs/look-back-view.ts";
import { TribunalError } from "../../system/error.ts";
import { jsonFlag, withFlags } from "../flags.ts";
import { printBlocks, printJson } from "../output.ts";
import { printAddendum } from "../print-addendum.ts";

export function define(command: Command): void {
  command
    .description(
      "Record how a run's decision turned out. With no run, list the decisions that are due a " +
        "look, and each model's record in your own runs.",
    )
    .argument("[run]", "its id, or a start or end of it");

  withFlags(command, { ...retroOptions, ...jsonFlag }, async (given, run?: string) => {
    if (run !== undefined) return printAddendum(await retro(run, given), given);
    if ((given.held ?? given.claims ?? given.lesson) !== undefined) {
      const next = "Name it, as in: tribunal retro RUN --held yes";
      throw new TribunalError("usage", "Which run is this about?", next);
    }
    const found = await lookBack();
    if (given.json) printJson(found);
    else printBlocks(lookBackBlocks(found));
  });
}
