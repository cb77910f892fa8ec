import type { Command } from "commander";
import { aside } from "../../report/blocks.ts";
import { doctor, doctorOptions } from "../../setup/doctor/doctor.ts";
import { diagnosisBlocks } from "../../setup/doctor/view.ts";
import { jsonFlag, withFlags } from "../flags.ts";
import { printBlocks, printJson } from "../output.ts";
import { untilInterrupted } from "../watch-run.ts";

export function define(command: Command): void {
  command.description(
    "For each seat: whether it is installed and logged in, its family, who bills it, its " +
      "fence, and the fix for what is wrong. Only the two tests call a model.",
  );

  withFlags(command, { ...doctorOptions, ...jsonFlag }, async (given) => {
    const onNote = (note: string) => printBlocks([aside(note)], process.stderr);
    const diagnosis = await untilInterrupted((signal) => doctor({ ...given, signal, onNote }));
    if (given.json) printJson(diagnosis);
    else printBlocks(diagnosisBlocks(diagnosis));
  });
}
