import { realpathSync } from "node:fs";
import { listRuns, type RunSummary } from "../runs/list.ts";
import { TribunalError } from "../system/error.ts";

/** The run that a command means when none is named: this project's latest, else the latest. */
export async function defaultRun(
  prefer: (run: RunSummary) => boolean = () => true,
): Promise<string> {
  const own = await ownRuns();
  const runs = own.length > 0 ? own : await listRuns();
  const latest = runs.find(prefer) ?? runs[0];
  if (latest) return latest.run;
  throw new TribunalError("store", "There are no runs yet.", "Try `tribunal demo`.");
}

/** A gate must not pass on another project's verdict. */
export async function runToGateOn(): Promise<string> {
  const [latest] = await ownRuns();
  if (latest) return latest.run;
  const next = "Name the run that --fail-on should judge. `tribunal runs` lists them.";
  throw new TribunalError("store", "This project has no runs.", next);
}

async function ownRuns(): Promise<RunSummary[]> {
  const around = await listRuns({ here: true });
  const here = around.filter(({ project }) => project === realpathSync("."));
  return here.length > 0 ? here : around;
}
