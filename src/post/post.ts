import { onOff } from "../options/kinds.ts";
import { checkOptions, type Given, type Options } from "../options/option.ts";
import { pullNumber } from "../protocols/review/declaration.ts";
import { refuseRecursion, type StoreOptions } from "../runs/request.ts";
import { TribunalError } from "../system/error.ts";
import type { Plan } from "./plan.ts";

export const postOptions = {
  pr: { ...pullNumber, help: "the pull request (the one that the run reviewed)" },
  dryRun: { ...onOff, flag: "--dry-run", help: "print what would be posted, and post nothing" },
} satisfies Options;

export type PostOptions = Given<typeof postOptions> & StoreOptions & { signal?: AbortSignal };

export interface Posting extends Plan {
  state: "posted" | "planned";
  run: string;
  pr: number;
  /** Of the summary, or in a dry run of the pull request. */
  url: string;
}

/** Posts a stored review on a GitHub pull request. Posting again only brings it up to date. */
export async function post(run: string, options: PostOptions = {}): Promise<Posting> {
  const { env = process.env, signal } = options;
  const { dryRun = false, ...given } = checkOptions(postOptions, options);
  refuseRecursion(env);
  const { readReviewed } = await import("./reviewed.ts");
  const reviewed = await readReviewed(run, env, given.pr);
  const { change, record, run: id } = reviewed.verdict;
  const pr = given.pr ?? change.pullRequest?.number;
  if (!pr)
    throw new TribunalError("usage", `Run ${id} names no pull request.`, "Pass --pr NUMBER.");

  const { publish } = await import("./publish.ts");
  const { plan, url } = await publish(
    reviewed,
    { project: record.project, pr, env, signal },
    dryRun,
  );
  return { state: dryRun ? "planned" : "posted", run: id, pr, url, ...plan };
}
