import type { ConveneOptions } from "../runs/options.ts";

type Shared = Pick<
  ConveneOptions,
  | "env"
  | "signal"
  | "confirm"
  | "config"
  | "cwd"
  | "timeout"
  | "maxCalls"
  | "maxCost"
  | "runChecks"
  | "sandbox"
  | "smokeTest"
  | "useApiKeys"
  | "allowSameFamily"
  | "dryRun"
>;

/** `maxCalls` and `maxCost` bound the whole evaluation, with what earlier commands spent on it. */
export interface EvalOptions extends Shared {
  /** Live seats. */
  seats?: ConveneOptions["seats"];
  /** In place of `seats`: the models whose recorded positions are replayed. */
  recorded?: readonly string[];
  /** How many cases run at once. 4 by default. */
  concurrency?: number;
  /** Takes only the first so many cases. */
  limit?: number;
  /** Discards what earlier commands stored of this evaluation. */
  fresh?: boolean;
  onProgress?(progress: EvalProgress): void;
}

export interface EvalProgress {
  /** First the panel hears every case. Then the checks of those left undecided may run. */
  stage: "cases" | "checks";
  done: number;
  of: number;
}
