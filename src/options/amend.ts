import { commonOptions, runOptions } from "./common.ts";
import { oneText } from "./kinds.ts";
import type { Options } from "./option.ts";
import { agentOption } from "./users-word.ts";

export const amendOptions = {
  claim: {
    ...oneText,
    flag: "--claim <id>",
    help: "the claim or finding that it is about",
    mcp: true,
  },
  files: { ...commonOptions.files, group: undefined, help: "what backs it, for seats to read" },
  ...agentOption,
  ...runOptions,
  dryRun: commonOptions.dryRun,
} satisfies Options;
