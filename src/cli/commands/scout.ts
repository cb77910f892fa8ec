import type { Command } from "commander";

export function addScout(program: Command): void {
  program
    .command("scout")
    .summary("print a prompt that finds what deserves a panel")
    .description(
      "Print a prompt that has your agent survey the project, name the decisions that " +
        "deserve a panel, and draft the first brief. No model is called.",
    )
    .action(async () => {
      const { scoutPrompt } = await import("../../setup/scout.ts");
      process.stdout.write(scoutPrompt);
    });
}
