import type { Command } from "commander";
import { type ConveneFlags, conveneOptions, number, repeated, withConveneFlags } from "../flags.ts";

interface Flags extends ConveneFlags {
  option?: string[];
  maxClaims?: number;
  quick?: boolean;
  clerk?: string;
  tieBreak?: string;
}

export function addPanel(program: Command): void {
  const command = program
    .command("panel")
    .summary("decide a costly question")
    .description("Seats answer alone, what they dispute is cross-examined, and dissent is kept.")
    .argument("[question]", "the question, unless --brief has it; - for a brief on stdin")
    .option("--option <position>", "close the set of positions (repeat)", repeated)
    .option("--max-claims <n>", "how many claims of each seat are examined (6)", number)
    .option("--quick", "stop before the clerk when the positions agree")
    .option("--clerk <seat>", "who sorts the claims (a fresh call to one of the seats)")
    .option("--tie-break <rule>", "majority, or prefer:POSITION");

  withConveneFlags(command).action(async (question: string | undefined, flags: Flags) => {
    const { watchRun } = await import("../watch-run.ts");
    const { panel } = await import("../../protocols/panel/prepare.ts");
    const { option: options, maxClaims, quick, clerk, tieBreak } = flags;
    const given = {
      ...conveneOptions(question, flags),
      options,
      maxClaims,
      quick,
      clerk,
      tieBreak,
    };
    await watchRun(flags, (watcher) => panel({ ...given, ...watcher }));
  });
}
