import type { Command } from "commander";
import { number, type OutputFlags, withOutputFlags } from "../flags.ts";

export function addRuns(program: Command): void {
  program
    .command("runs")
    .description("list the stored runs, newest first")
    .option("--json", "print one JSON value")
    .action(async ({ json }: OutputFlags) => {
      const { listRuns } = await import("../../runs/stored.ts");
      const { oneLine } = await import("../../report/inert.ts");
      const { printBlocks, printJson, screenOf } = await import("../output.ts");
      const runs = await listRuns();
      if (json) return printJson(runs);
      if (runs.length === 0)
        return printBlocks([{ kind: "text", text: "No runs yet. Try `tribunal demo`." }]);

      const cells = runs.map((run) => [run.run, run.protocol ?? "", run.outcome ?? run.state]);
      const used = [0, 1, 2].map(
        (at) => Math.max(8, ...cells.map((row) => row[at]?.length ?? 0)) + 2,
      );
      const room = Math.max(
        10,
        used.reduce((left, width) => left - width, screenOf(process.stdout).columns),
      );
      const clip = (text: string) => (text.length > room ? `${text.slice(0, room - 1)}…` : text);
      const rows = runs.map(({ question }, at) => [
        ...(cells[at] ?? []),
        clip(oneLine(question ?? "")),
      ]);
      printBlocks([{ kind: "table", columns: ["Run", "Protocol", "State", "Question"], rows }]);
    });
}

export function addWait(program: Command): void {
  const command = program
    .command("wait")
    .summary("follow a detached run to its end")
    .description("Follow a run, and print its verdict. Exits with 4 if it is still running.")
    .argument("<run>")
    .option("--timeout <seconds>", "stop following after this long", number);

  withOutputFlags(command).action(
    async (run: string, flags: OutputFlags & { timeout?: number }) => {
      const { watchRun } = await import("../watch-run.ts");
      const { waitForRun } = await import("../../runs/stored.ts");
      await watchRun(flags, (watcher) => waitForRun(run, { timeout: flags.timeout, ...watcher }));
    },
  );
}

export function addCancel(program: Command): void {
  program
    .command("cancel")
    .summary("stop a run")
    .description("Stop a run and all that it started. Finished calls are kept for `resume`.")
    .argument("<run>")
    .option("--json", "print one JSON value")
    .action(async (run: string, { json }: OutputFlags) => {
      const { cancelRun } = await import("../../runs/cancel.ts");
      const { printJson, printResult } = await import("../output.ts");
      const result = await cancelRun(run);
      if (json) printJson(result);
      else if (result.state !== "finished") await printResult(result, {});
      else process.stdout.write(`Run ${result.run} had already finished.\n`);
    });
}
