import type { Command } from "commander";
import type { EvalOptions } from "../../eval/options.ts";
import { number, repeated } from "../flags.ts";

interface Flags extends Omit<EvalOptions, "seats"> {
  seat?: string[];
  yes?: boolean;
  json?: boolean;
}

const names = (value: string, earlier: string[] = []) => [
  ...earlier,
  ...value.split(",").flatMap((name) => name.trim() || []),
];

export function addEval(program: Command): void {
  program
    .command("eval")
    .summary("score a panel against its own seats")
    .description(
      "Put questions with known answers to the panel, and score it beside each seat alone " +
        "and a plain vote. If it stops, the same command goes on and repeats no call.",
    )
    .argument("<cases>", "one JSON object a line, with id, question and truth; - for stdin")
    .optionsGroup("Seats and cases:")
    .option("--seat <seat>", "a live seat (repeat)", repeated)
    .option("--recorded <names>", "replay these models' recorded answers, as in a,b,c", names)
    .option("--limit <n>", "take only the first cases", number)
    .option("--fresh", "discard what was stored of this evaluation, and ask again")
    .option("--config <file>", "a config file, trusted in full")
    .option("--cwd <dir>", "where to look for tribunal.yaml (the working folder)")
    .optionsGroup("Limits and permissions:")
    .option("--concurrency <n>", "how many cases run at once (4)", number)
    .option("--timeout <seconds>", "the deadline of each call (600)", number)
    .option("--max-calls <n>", "pause before all cases together pass this many calls", number)
    .option("--max-cost <usd>", "pause before all cases together pass this cost", number)
    .option("--run-checks", "run the seats' scripts, then the cases' own for a ceiling")
    .option("--no-sandbox", "with --run-checks: run them without one")
    .option("--use-api-keys", "let seats bill the API keys in the environment")
    .option("--allow-same-family", "accept seats that are all of one family")
    .option("--no-smoke-test", "do not first ask each seat a sum")
    .option("-y, --yes", "agree to send the material, without being asked")
    .optionsGroup("Output:")
    .option("--json", "print one JSON value")
    .option("--dry-run", "check the cases, print the plan and the first prompt; send nothing")
    .action(run);
}

async function run(file: string, { seat: seats, yes, json, ...flags }: Flags): Promise<void> {
  const { evaluate } = await import("../../eval/evaluate.ts");
  const { evaluationBlocks } = await import("../../eval/report.ts");
  const { untilInterrupted } = await import("../watch-run.ts");
  const { confirm } = await import("../confirm.ts");
  const { startEvalProgress } = await import("../eval-progress.ts");
  const { exitStatus } = await import("../exit-status.ts");
  const { printBlocks, printJson, printResult } = await import("../output.ts");

  const progress = startEvalProgress(process.stderr);
  const result = await untilInterrupted((signal) =>
    evaluate(file, {
      ...flags,
      seats,
      signal,
      onProgress: progress.show,
      confirm: (notice) => confirm(notice, { yes }, signal),
    }),
  ).finally(progress.stop);

  if (result.state === "planned") return printResult(result, { json });
  if (json) printJson(result);
  else printBlocks(evaluationBlocks(result));
  process.exitCode = result.state === "finished" ? exitStatus.done : exitStatus[result.state];
}
