import type { Command } from "commander";
import { type OutputFlags, withOutputFlags } from "../flags.ts";

interface Flags extends OutputFlags {
  cwd?: string;
  out?: string;
}

export function addDemo(program: Command): void {
  const command = program
    .command("demo")
    .summary("see a run, with no key or network")
    .description("Run the real engine over an example project, with stored model-written answers.")
    .argument("[name]", "panel, review, committee, duel, or a debate mode", "panel")
    .option("--cwd <dir>", "your own edited copy of the example project");

  withOutputFlags(command)
    .option("--out <dir>", "copy the record there")
    .action(async (name: string, flags: Flags) => {
      const { watchRun } = await import("../watch-run.ts");
      const { demo } = await import("../../setup/demo/demo.ts");
      const { cwd, out } = flags;
      await watchRun(flags, ({ signal, onEvent }) => demo(name, { cwd, out, signal, onEvent }));
    });
}
