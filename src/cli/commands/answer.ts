import type { Command } from "commander";
import { deliveryOptions } from "../../options/common.ts";
import { text } from "../../options/kinds.ts";
import { answer } from "../../runs/resume.ts";
import { limits } from "../../system/limits.ts";
import { readTextFile } from "../../system/text-file.ts";
import { outputFlags, withFlags } from "../flags.ts";
import { watchRun } from "../watch-run.ts";

const flags = {
  seat: {
    ...text,
    flag: "--seat <seat>",
    help: "whose answer it is (the first that is waited for)",
  },
  detach: deliveryOptions.detach,
  ...outputFlags,
};

export function define(command: Command): void {
  command
    .description("Hand in the answer of a manual or host seat, and go on with the run.")
    .argument("<run>")
    .argument("<file>", "the answer as it was given; - for stdin");

  withFlags(command, flags, async (given, run: string, file: string) => {
    const reply = await readTextFile(file, "The answer", limits.outputBytes);
    await watchRun(given, (watcher) => answer(run, reply, { ...given, ...watcher }));
  });
}
