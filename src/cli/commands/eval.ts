import type { Command } from "commander";
import { evaluate } from "../../eval/evaluate.ts";
import { evalOptions } from "../../eval/options.ts";
import { evaluationBlocks } from "../../eval/report.ts";
import { casesFromHistory } from "../../eval/reviews/from-history.ts";
import { reviewEvaluationBlocks } from "../../eval/reviews/report.ts";
import { onOff } from "../../options/kinds.ts";
import { type Given, refuseTogether } from "../../options/option.ts";
import { aside } from "../../report/blocks.ts";
import { inertJson } from "../../report/inert.ts";
import { count } from "../../report/phrases.ts";
import { TribunalError } from "../../system/error.ts";
import { confirm } from "../confirm.ts";
import { startEvalProgress } from "../eval-progress.ts";
import { exitStatus } from "../exit-status.ts";
import { jsonFlag, withFlags, yesFlag } from "../flags.ts";
import { printBlocks, printJson, printResult } from "../output.ts";
import { untilInterrupted } from "../watch-run.ts";

const flags = {
  fromHistory: {
    ...onOff,
    flag: "--from-history",
    help: "print cases from this repository's fixes and reverts; call no model",
  },
  ...evalOptions,
  ...yesFlag,
  ...jsonFlag,
};

export function define(command: Command): void {
  command
    .description(
      "Score Tribunal beside each of its seats alone, on changes with known defects or questions " +
        "with known answers. If it stops, the same command goes on and repeats no call.",
    )
    .argument("[cases]", "one JSON object a line, for a change or a question; - for stdin");

  withFlags(command, flags, async ({ fromHistory, ...given }, file?: string) => {
    const apart = { "--from-history": fromHistory, "a cases file": file };
    refuseTogether(apart, "Save the cases with > cases.jsonl, and then evaluate that file.");
    if (fromHistory) return printCandidates(given);
    if (file === undefined) {
      const next = "Name one, or make one: tribunal eval --from-history > cases.jsonl";
      throw new TribunalError("usage", "An evaluation needs a cases file.", next);
    }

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
    else
      printBlocks("pooled" in result ? reviewEvaluationBlocks(result) : evaluationBlocks(result));
    process.exitCode = result.state === "finished" ? exitStatus.done : exitStatus[result.state];
  });
}

async function printCandidates(given: Given<typeof flags>): Promise<void> {
  const cases = await casesFromHistory(given);
  const lines = cases.map((one) => `${inertJson(one).replace(/\n */g, " ").trim()}\n`);
  if (given.json) printJson(cases);
  else process.stdout.write(lines.join(""));

  const fixed = cases.filter(({ fix }) => fix).length;
  const found = `${count(fixed, "likely regression")}, and ${cases.length - fixed} that may be clean.`;
  const next =
    "Blame often lands on a harmless commit. Read each pair, and delete the lines that you doubt " +
    "before you evaluate them.";
  printBlocks([aside(`${found} ${next}`)], process.stderr);
}
