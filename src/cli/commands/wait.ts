import type { Command } from "commander";
import { amount } from "../../options/kinds.ts";
import { waitForRun } from "../../runs/stored.ts";
import { outputFlags, withFlags } from "../flags.ts";
import { watchRun } from "../watch-run.ts";

const timeout = {
  ...amount("a number of seconds"),
  flag: "--timeout <seconds>",
  help: "stop following after this long",
};

export function define(command: Command): void {
  command
    .description("Follow a run, and print its verdict. Exits with 4 if it is still running.")
    .argument("<run>");

  withFlags(command, { timeout, ...outputFlags }, (given, run: string) =>
    watchRun(given, (watcher) => waitForRun(run, { ...given, ...watcher })),
  );
}
