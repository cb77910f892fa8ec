import type { Command } from "commander";
import { dismissOptions } from "../../options/decisions.ts";
import { dismiss } from "../../runs/dismiss.ts";
import { jsonFlag, withFlags } from "../flags.ts";
import { printAddendum } from "../print-addendum.ts";

export function define(command: Command): void {
  command
    .description(
      "Record that a review's finding is not to block. Reviews with --since list it with your " +
        "reason and do not argue it again, until the lines that it quotes change.",
    )
    .argument("<run>", "its id, or a start or end of it")
    .argument("<id>", "the finding, as in A1");

  withFlags(command, { ...dismissOptions, ...jsonFlag }, async (given, run: string, id: string) => {
    const dismissal = await dismiss(run, id, given.because ?? "", given);
    const next = `For a verdict that goes by it: tribunal review --since ${dismissal.run}`;
    printAddendum(dismissal, given, next);
  });
}
