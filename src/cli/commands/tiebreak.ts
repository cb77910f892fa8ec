import type { Command } from "commander";
import { type ConveneFlags, conveneOptions, number, repeated, withConveneFlags } from "../flags.ts";

interface Flags extends ConveneFlags {
  review?: string[];
  margin?: number;
  rounds?: number;
  judge?: string;
}

export function addTiebreak(program: Command): void {
  const command = program
    .command("tiebreak")
    .summary("settle close scores, or two reviews that conflict")
    .description("Code tests whether there is a tie. Only if so is it debated, and a model called.")
    .argument("[scores]", "JSON with task, results and patches; - for stdin")
    .option("--margin <points>", "debate the best two if they are this close (3)", number)
    .option("--review <file>", "in place of scores: a review written elsewhere (twice)", repeated)
    .option("--rounds <n>", "of the debate (2)", number)
    .option("--judge <seat>", "who marks (a spare seat, or else the debaters in fresh calls)");

  withConveneFlags(command).action(async (scores: string | undefined, flags: Flags) => {
    const { watchRun } = await import("../watch-run.ts");
    const { tiebreak } = await import("../../protocols/tiebreak/prepare.ts");
    const { review: reviews, margin, rounds, judge } = flags;
    const given = { ...conveneOptions(undefined, flags), scores, reviews, margin, rounds, judge };
    await watchRun(flags, (watcher) => tiebreak({ ...given, ...watcher }));
  });
}
