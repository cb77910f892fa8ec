import type { Command } from "commander";
import { serve } from "../../mcp/serve.ts";
import { commonOptions } from "../../options/common.ts";
import { amount } from "../../options/kinds.ts";
import { settle } from "../../options/option.ts";
import { withFlags } from "../flags.ts";
import { untilInterrupted } from "../watch-run.ts";

const flags = {
  cwd: {
    ...commonOptions.cwd,
    help: "the folder that tool calls are kept within (the working folder)",
  },
  config: commonOptions.config,
  maxWait: {
    ...amount("a number of seconds"),
    flag: "--max-wait <seconds>",
    help: "the longest that a tool call waits for a run",
    default: 45,
  },
};

export function define(command: Command): void {
  command.description(
    "Serve an agent over the Model Context Protocol, on stdin and stdout. " +
      "Runs are detached, so they outlive the agent's time limit and this process.",
  );
  withFlags(command, flags, (given) =>
    untilInterrupted((signal) => serve({ ...settle(flags, given, {}), signal })),
  );
}
