import { realpathSync } from "node:fs";
import { listRuns, type RunSummary } from "../runs/list.ts";
import { TribunalError } from "../system/error.ts";

/**
 * The run that a command means when none is named: this project's latest, else the latest. A gate
 * must not pass on another project's verdict, so with `--fail-on` only the former will do.
 */
export async function defaultRun(
  { failOn }: { failOn?: unknown },
  prefer: (run: RunSummary) => boolean = () => true,
): Promise<string> {
  const around = await listRuns({ here: true });
  if (failOn && around.length === 0) {
    const next = "Name the run that --fail-on should judge. `tribunal runs` lists them.";
    throw new TribunalError("store", "This project has no runs.", next);
  }
  const here = around.filter(({ project }) => project === realpathSync("."));
  const runs = here.length > 0 ? here : around.length > 0 ? around : await listRuns();
  const latest = runs.find(prefer) ?? runs[0];
  if (latest) return latest.run;
  throw new TribunalError("store", "There are no runs yet.", "Try `tribunal demo`.");
}
