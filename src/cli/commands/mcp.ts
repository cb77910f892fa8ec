import type { Command } from "commander";
import { number } from "../flags.ts";

interface Flags {
  cwd?: string;
  config?: string;
  maxWait: number;
}

export function addMcp(program: Command): void {
  program
    .command("mcp")
    .summary("serve an agent over MCP, on stdio")
    .description(
      "Serve an agent over the Model Context Protocol, on stdin and stdout. " +
        "Runs are detached, so they outlive the agent's time limit and this process.",
    )
    .option("--cwd <dir>", "the folder that tool calls are kept within (the working folder)")
    .option("--config <file>", "a config file, trusted in full")
    .option("--max-wait <seconds>", "the longest that a tool call waits for a run", number, 45)
    .action(async (flags: Flags) => {
      const { untilInterrupted } = await import("../watch-run.ts");
      const { serve } = await import("../../mcp/serve.ts");
      await untilInterrupted((signal) => serve({ ...flags, signal }));
    });
}
