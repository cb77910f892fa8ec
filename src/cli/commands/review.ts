import type { Command } from "commander";
import { type ConveneFlags, conveneOptions, once, withConveneFlags } from "../flags.ts";

interface Flags extends ConveneFlags {
  staged?: boolean;
  base?: string;
  patch?: string;
  clerk?: string;
}

export function addReview(program: Command): void {
  const command = program
    .command("review")
    .summary("review a change")
    .description(
      "Seats review a change alone, findings are pooled, and serious ones are cross-examined. " +
        "The change is all uncommitted work, unless a flag names another.",
    )
    .argument("[question]", "what to look at most closely")
    .option("--staged", "review what is staged")
    .option("--base <ref>", "review all since the branch left this commit")
    .option("--patch <file>", "review a patch; - for stdin", once)
    .option("--clerk <seat>", "who merges duplicates (a fresh call to one of the seats)");

  withConveneFlags(command).action(async (question: string | undefined, flags: Flags) => {
    const { watchRun } = await import("../watch-run.ts");
    const { review } = await import("../../protocols/review/prepare.ts");
    const { staged, base, patch, clerk } = flags;
    const given = { ...conveneOptions(question, flags), staged, base, patch, clerk };
    await watchRun(flags, (watcher) => review({ ...given, ...watcher }));
  });
}
