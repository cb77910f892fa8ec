import type { Command } from "commander";
import { type OutputFlags, withOutputFlags } from "../flags.ts";

export function addShow(program: Command): void {
  const command = program
    .command("show")
    .summary("print a run's verdict")
    .description("Print a stored run's verdict, or where the run stands.")
    .argument("[run]", "its id, or a start or end of it (the latest)");

  withOutputFlags(command).action(async (named: string | undefined, flags: OutputFlags) => {
    const { readRun } = await import("../../library/runs.ts");
    const { defaultRun } = await import("../default-run.ts");
    const { printResult, statusOf } = await import("../output.ts");
    const result = await readRun(named ?? (await defaultRun()));
    await printResult(result, flags);
    // Showing succeeds whatever the run's state, unless it is used as a gate.
    if (flags.failOn) process.exitCode = statusOf(result, flags);
  });
}
