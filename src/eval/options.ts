import { commonOptions, permissionOptions } from "../options/common.ts";
import { commaListOf, onOff, text, whole } from "../options/kinds.ts";
import type { Given, Options } from "../options/option.ts";
import type { Caller } from "../runs/request.ts";

const { seats, cwd, maxCalls, maxCost, runChecks, dryRun } = commonOptions;

export const evalOptions = {
  seats: { ...seats, group: undefined, help: "a live seat" },
  recorded: {
    ...commaListOf(text),
    flag: "--recorded <names>",
    help: "replay these models' recorded answers, as in a,b,c",
  },
  limit: {
    ...whole(1),
    flag: "--limit <n>",
    help: "take only the first cases; from history, so many regressions (20)",
  },
  fresh: {
    ...onOff,
    flag: "--fresh",
    help: "discard what was stored of this evaluation, and ask again",
  },
  concurrency: {
    ...whole(1, 32),
    flag: "--concurrency <n>",
    help: "how many cases run at once",
    default: 4,
  },
  cwd: { ...cwd, group: undefined, help: "where to look for tribunal.yaml (the working folder)" },
  ...permissionOptions,
  // These count what earlier commands spent on the evaluation too.
  maxCalls: { ...maxCalls, help: "pause before all cases together pass this many calls" },
  maxCost: { ...maxCost, help: "pause before all cases together pass this cost" },
  runChecks: { ...runChecks, help: "run the seats' scripts, then the cases' own for a ceiling" },
  dryRun,
} satisfies Options;

export interface EvalOptions extends Given<typeof evalOptions>, Caller {
  onProgress?(progress: EvalProgress): void;
}

export interface EvalProgress {
  /** First every case is heard. Then scripts may run: a case's own, or the seats' at its fix. */
  stage: "cases" | "checks";
  done: number;
  of: number;
}
