import { type Command, Option } from "commander";
import { type ConveneFlags, conveneOptions, number, repeated, withConveneFlags } from "../flags.ts";

interface Flags extends ConveneFlags {
  criterion?: string[];
  constraint?: string[];
  option?: string[];
  evidence?: string;
  useCase?: string;
  tieRule?: "default" | "human";
  margin?: number;
  keepTranscript?: boolean;
}

const USE_CASES =
  "architecture, research design, interpretation, diagnosis, evaluation design, policy, plan reconciliation, or your own words";

/** Points of 1,000, or a share of them as in `5%`. */
const points = (value: string) =>
  value.endsWith("%") ? number(value.slice(0, -1)) * 10 : number(value);

export function addCommittee(program: Command): void {
  const command = program
    .command("committee")
    .summary("make one decision under a weighted rubric")
    .description(
      "Two members propose alone, revise after reading each other, and rank blind. Code is the chair. " +
        "They are codex:gpt-5.5 and claude:claude-opus-4-8, unless --seat names two others.",
    )
    .argument("[decision]", "what must be decided, unless --brief has it; - for a brief on stdin")
    .option("--criterion <name=weight>", "the weights must total 100 (repeat)", repeated)
    .option("--constraint <text>", "breaking it disqualifies a candidate (repeat)", repeated)
    .option("--option <text>", "what the members choose among (repeat)", repeated)
    .option("--evidence <text>", "facts that both members get")
    .option("--use-case <kind>", USE_CASES)
    .addOption(
      new Option("--tie-rule <rule>", "human sends every split to you").choices([
        "default",
        "human",
      ]),
    )
    .option("--margin <points>", "the lead, of 1,000, that a score must pass (50, or 5%)", points)
    .option("--keep-transcript", "keep the prompts and answers once the decision is final");

  withConveneFlags(command).action(async (decision: string | undefined, flags: Flags) => {
    const { watchRun } = await import("../watch-run.ts");
    const { parseCriterion } = await import("../../brief/criterion.ts");
    const { committee } = await import("../../protocols/committee/prepare.ts");
    const { evidence, useCase, tieRule, margin, keepTranscript } = flags;
    const given = {
      ...conveneOptions(decision, flags),
      criteria: flags.criterion?.map(parseCriterion),
      constraints: flags.constraint,
      options: flags.option,
      evidence,
      useCase,
      tieRule,
      margin,
      keepTranscript,
    };
    await watchRun(flags, (watcher) => committee({ ...given, ...watcher }));
  });
}
