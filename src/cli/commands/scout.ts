import type { Command } from "commander";
import { scoutPrompt } from "../../setup/scout.ts";

export function define(command: Command): void {
  command
    .description(
      "Print a prompt that has your agent survey the project, name the decisions that " +
        "deserve a panel, and draft the first brief. No model is called.",
    )
    .action(() => void process.stdout.write(scoutPrompt));
}
