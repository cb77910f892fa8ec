import type { Command } from "commander";
import { type ModeName, modeNames } from "../../protocols/debate/mode-names.ts";
import { TribunalError } from "../../system/error.ts";
import { type ConveneFlags, conveneOptions, number, withConveneFlags } from "../flags.ts";

interface Flags extends ConveneFlags {
  mode?: ModeName;
  question?: string;
  conversationContext?: string;
  rounds?: number;
  judge?: string;
}

const purposes: Record<ModeName, string> = {
  adversarial: "for and against, with a winner (the default)",
  socratic: "question what the plan takes for granted",
  steelman: "each argues the side that it does not hold",
  "red-team": "everyone attacks; a table of risks",
  synthesis: "two designs and their hybrids; one is recommended",
  postmortem: "a timeline, a root cause and fixes",
};

export function addDebate(program: Command): void {
  const command = program
    .command("debate")
    .summary("argue, question, attack or investigate, in six modes")
    .description("Seats take roles and answer each other. A blind judge marks; code adds up.")
    .argument("[question]", "the question, unless --brief has it; - for a brief on stdin")
    .option("--question <text>", "the same as the argument")
    .option("--conversation-context <text>", "what led to the question; adds to --context")
    .option("--rounds <n>", "for adversarial and steelman (2)", number)
    .option("--judge <seat>", "who marks (a spare seat, or else the debaters in fresh calls)")
    .optionsGroup("Modes:")
    .option("--mode <name>", "one of these, by name");

  const flagged = new Set<ModeName>();
  for (const name of modeNames) {
    command.option(`--${name}`, purposes[name]).on(`option:${name}`, () => flagged.add(name));
  }

  withConveneFlags(command).action(async (argument: string | undefined, flags: Flags) => {
    const { rounds, judge } = flags;
    const mode = theOnly("mode", [flags.mode, ...flagged]);
    const question = theOnly("question", [argument, flags.question]);
    const context = [flags.context, flags.conversationContext].filter(Boolean).join("\n\n");
    const given = { ...conveneOptions(question, flags), context, mode, rounds, judge };

    const { watchRun } = await import("../watch-run.ts");
    const { debate } = await import("../../protocols/debate/prepare.ts");
    await watchRun(flags, (watcher) => debate({ ...given, ...watcher }));
  });
}

/** Of several ways to say one thing, those that were used must agree. */
function theOnly<Value extends string>(what: string, values: (Value | undefined)[]) {
  const [value, other] = new Set(values.filter((given) => given !== undefined));
  if (other === undefined) return value;
  const problem = `A debate has one ${what}, and was given "${value}" and "${other}".`;
  throw new TribunalError("usage", problem, "Give only one.");
}
