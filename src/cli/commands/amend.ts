import type { Command } from "commander";
import { amendOptions } from "../../options/amend.ts";
import { outputFlags, withFlags, yesFlag } from "../flags.ts";

export function define(command: Command): void {
  command
    .description(
      "Add a fact to a finished run, or ask a follow-up. Its seats answer in one more round, " +
        "which is a new run. The first verdict stays as it is.",
    )
    .argument("<run>", "its id, or a start or end of it")
    .argument("<text>", "the fact or the question, in quotes");

  const flags = { ...amendOptions, ...yesFlag, ...outputFlags };
  withFlags(command, flags, async (given, run: string, text: string) => {
    const { amend } = await import("../../runs/amend.ts");
    const { watchRun } = await import("../watch-run.ts");
    await watchRun(given, (watcher) => amend(run, text, { ...given, ...watcher }));
  });
}
