import type { Command } from "commander";
import { evaluate } from "../../eval/evaluate.ts";
import { evalOptions } from "../../eval/options.ts";
import { evaluationBlocks } from "../../eval/report.ts";
import { confirm } from "../confirm.ts";
import { startEvalProgress } from "../eval-progress.ts";
import { exitStatus } from "../exit-status.ts";
import { jsonFlag, withFlags, yesFlag } from "../flags.ts";
import { printBlocks, printJson, printResult } from "../output.ts";
import { untilInterrupted } from "../watch-run.ts";

export function define(command: Command): void {
  command
    .description(
      "Put questions with known answers to the panel, and score it beside each seat alone " +
        "and a plain vote. If it stops, the same command goes on and repeats no call.",
    )
    .argument("<cases>", "one JSON object a line, with id, question and truth; - for stdin");

  withFlags(command, { ...evalOptions, ...yesFlag, ...jsonFlag }, async (given, file: string) => {
    const progress = startEvalProgress(process.stderr);
    const result = await untilInterrupted((signal) =>
      evaluate(file, {
        ...given,
        signal,
        onProgress: progress.show,
        confirm: (notice) => confirm(notice, given, signal),
      }),
    ).finally(progress.stop);

    if (result.state === "planned") return printResult(result, given);
    if (given.json) printJson(result);
    else printBlocks(evaluationBlocks(result));
    process.exitCode = result.state === "finished" ? exitStatus.done : exitStatus[result.state];
  });
}
