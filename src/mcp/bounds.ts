import { resolve } from "node:path";
import { loadConfig } from "../config/config.ts";
import { isRaised } from "../config/project-config.ts";
import { configOptions } from "../config/schema.ts";
import { holdsSecrets, isSecretFolder } from "../evidence/secret-files.ts";
import { summaryOf } from "../runs/list.ts";
import { projectFolder } from "../runs/request.ts";
import { TribunalError } from "../system/error.ts";
import { pathWithin, realPath } from "../system/paths.ts";

/**
 * What the user set in starting the server. An agent may be following text that a stranger wrote,
 * so no tool call can widen these.
 */
export interface Bounds {
  /** The real path of the folder that holds all that a call may name. */
  root: string;
  config?: string;
  /** In seconds. */
  maxWait: number;
}

/** An absolute path, so that `-` can never mean stdin, which carries the protocol. */
export function confinedPath({ root }: Bounds, from: string, path: string): string {
  const absolute = resolve(from, path);
  const within = pathWithin(root, realPath(absolute) ?? absolute);
  if (within === undefined) {
    const problem = `${path} is outside ${root}, the folder that this server was started for.`;
    const next = "Pass its text in the call, or have the user start the server with a wider --cwd.";
    throw new TribunalError("usage", problem, next);
  }
  if (holdsSecrets(within) || isSecretFolder(within)) {
    const problem = `${path} holds secrets by convention, so it is never shown to a seat.`;
    throw new TribunalError("usage", problem, "Leave it out.");
  }
  return absolute;
}

export const confinedProject = (bounds: Bounds, cwd = ".") =>
  projectFolder(confinedPath(bounds, bounds.root, cwd));

/** A run's whole id. Its record quotes its project, so a call may name no run about another. */
export async function confinedRun({ root }: Bounds, name: string): Promise<string> {
  const { run, project } = await summaryOf(name);
  // A damaged run has no project, and reading it names the damage.
  if (project === null || pathWithin(root, project) !== undefined) return run;
  const problem = `That run's project is outside ${root}, the folder that this server was started for.`;
  throw new TribunalError("usage", problem, "Have the user start the server with a wider --cwd.");
}

/** A call can lower the budgets of the user's config, and not raise them. */
export async function checkBudgets(
  bounds: Bounds,
  project: string,
  asked: Readonly<Record<string, unknown>>,
): Promise<void> {
  const config = await loadConfig({ cwd: project, file: bounds.config, env: process.env });
  for (const [budget, option] of Object.entries(await configOptions())) {
    if (option.config !== "lower" || !isRaised(asked[budget], config[budget])) continue;
    const problem = `The user's config holds ${budget} to ${config[budget]}.`;
    throw new TribunalError("usage", problem, "Ask for no more, or have the user raise it.");
  }
}
