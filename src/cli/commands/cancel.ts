import type { Command } from "commander";
import { cancelRun } from "../../runs/cancel.ts";
import { jsonFlag, withFlags } from "../flags.ts";
import { printResult } from "../output.ts";

export function define(command: Command): void {
  command
    .description("Stop a run and all that it started. Finished calls are kept for `resume`.")
    .argument("<run>");

  withFlags(command, jsonFlag, async ({ json }, run: string) => {
    const result = await cancelRun(run);
    if (json || result.state !== "finished") await printResult(result, { json });
    else process.stdout.write(`Run ${result.run} had already finished.\n`);
  });
}
