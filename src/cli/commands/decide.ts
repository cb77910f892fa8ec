import type { Command } from "commander";
import { decideOptions } from "../../options/decisions.ts";
import { decide } from "../../runs/decide.ts";
import { jsonFlag, withFlags } from "../flags.ts";
import { printAddendum } from "../print-addendum.ts";

export function define(command: Command): void {
  command
    .description("Record what you decided, beside the run's verdict. No model is called.")
    .argument("<run>", "its id, or a start or end of it")
    .argument("<choice>", "one of the run's options, or your own words in quotes");

  withFlags(
    command,
    { ...decideOptions, ...jsonFlag },
    async (given, run: string, choice: string) => {
      const decision = await decide(run, choice, { ...given, because: given.because ?? "" });
      const next = `For a decision record: tribunal show ${decision.run} --format adr`;
      printAddendum(decision, given, next);
    },
  );
}
