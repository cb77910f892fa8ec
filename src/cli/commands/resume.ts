import type { Command } from "commander";
import { resumeOptions } from "../../options/resume.ts";
import { resume } from "../../runs/resume.ts";
import { defaultRun } from "../default-run.ts";
import { outputFlags, withFlags, yesFlag } from "../flags.ts";
import { watchRun } from "../watch-run.ts";

export function define(command: Command): void {
  command
    .description("Go on with a run. No finished call is repeated.")
    .argument("[run]", "its id, or a start or end of it (the latest that is not done)");

  const flags = { ...resumeOptions, ...yesFlag, ...outputFlags };
  withFlags(command, flags, async (given, named?: string) => {
    const mayBeFinished = given.runChecks || given.choose !== undefined;
    const run =
      named ?? (await defaultRun(given, ({ state }) => mayBeFinished || state !== "finished"));
    await watchRun(given, (watcher) => resume(run, { ...given, ...watcher }));
  });
}
