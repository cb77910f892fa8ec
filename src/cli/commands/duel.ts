import type { Command } from "commander";
import { type ConveneFlags, conveneOptions, number, withConveneFlags } from "../flags.ts";

interface Flags extends ConveneFlags {
  answer?: string;
  rounds?: number;
  quick?: boolean;
  model?: string;
  critic?: string;
  defender?: string;
  manual?: boolean;
}

export function addDuel(program: Command): void {
  const command = program
    .command("duel")
    .summary("make one answer better")
    .description("A critic of another family attacks an answer, and its defender mends it.")
    .argument("[task]", "what the answer is for, unless --brief has it; - for a brief on stdin")
    .option("--answer <file>", "start from this answer instead of a draft; - for stdin")
    .option("--rounds <n>", "the most exchanges, from 1 to 3 (3)", number)
    .option("--quick", "one exchange")
    .option("--model <model>", "the critic at OpenAI (DUEL_OPENAI_MODEL, else gpt-6-astra)")
    .option("--critic <seat>", "any seat as the critic, such as codex")
    .option("--defender <seat>", "who writes the answer (claude); host for the calling agent")
    .option("--manual", "print the packet, and wait for a pasted critique");

  withConveneFlags(command).action(async (task: string | undefined, flags: Flags) => {
    const { watchRun } = await import("../watch-run.ts");
    const { duel } = await import("../../protocols/duel/prepare.ts");
    const { answer: answerFile, rounds, quick, model, critic, defender, manual } = flags;
    const own = { answerFile, rounds, quick, model, critic, defender, manual };
    const given = { ...conveneOptions(task, flags), ...own };
    await watchRun(flags, (watcher) => duel({ ...given, ...watcher }));
  });
}
