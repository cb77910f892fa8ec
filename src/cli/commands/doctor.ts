import type { Command } from "commander";
import type { DoctorOptions } from "../../setup/doctor/doctor.ts";
import { number, repeated } from "../flags.ts";

interface Flags extends Omit<DoctorOptions, "seats"> {
  seat?: string[];
  json?: boolean;
}

export function addDoctor(program: Command): void {
  program
    .command("doctor")
    .summary("see which seats work, and how to mend the rest")
    .description(
      "For each seat: whether it is installed and logged in, its family, who bills it, its " +
        "fence, and the fix for what is wrong. Only the two tests call a model.",
    )
    .option("--seat <seat>", "look only at this seat (repeat)", repeated)
    .option("--smoke-test", "ask each seat a sum")
    .option("--read-test", "have each seat read lines of a made-up file, and compare them")
    .option("--timeout <seconds>", "the deadline of each test (120)", number)
    .option("--use-api-keys", "let seats bill the API keys in the environment")
    .option("--config <file>", "a config file, trusted in full")
    .option("--cwd <dir>", "the project (the working folder)")
    .option("--json", "print one JSON value")
    .action(async ({ seat: seats, json, ...flags }: Flags) => {
      const { doctor } = await import("../../setup/doctor/doctor.ts");
      const { aside } = await import("../../report/blocks.ts");
      const { diagnosisBlocks } = await import("../../setup/doctor/view.ts");
      const { untilInterrupted } = await import("../watch-run.ts");
      const { printBlocks, printJson } = await import("../output.ts");

      const onNote = (note: string) => printBlocks([aside(note)], process.stderr);
      const diagnosis = await untilInterrupted((signal) =>
        doctor({ ...flags, seats, signal, onNote }),
      );
      if (json) printJson(diagnosis);
      else printBlocks(diagnosisBlocks(diagnosis));
    });
}
