import { TribunalError } from "../../system/error.ts";
import { findCommit } from "../git.ts";
import type { Change, ReviewedChange } from "./change.ts";
import { branchOf, defaultBranch, mergeBase, startOfBranch } from "./revisions.ts";
import type { Naming } from "./subject.ts";

/**
 * Names today's state of a change that was reviewed before: all from its base to the files on disk,
 * so that nothing which was committed meanwhile is missed. After a rebase, that base is where the
 * branch now leaves the one that it is for.
 */
export async function namingAgain(
  project: string,
  change: Change | undefined,
  { base, description, messages }: ReviewedChange,
  target: string | undefined,
): Promise<Naming> {
  const { id: head } = await findCommit(project, "HEAD");
  const start = base ?? (change?.kind === "base" ? change.ref : undefined);
  const isOnDisk = change?.kind === "uncommitted" || change?.kind === "staged";
  if (isOnDisk && start === head) return { staged: change.kind === "staged" };

  const trunk = target ?? (await defaultBranch(project));
  const fork = head && trunk && change?.kind !== "patch" && (await forkOf(project, trunk, head));
  const pinned = head && start && (await mergeBase(project, start, head));
  if (fork && (!pinned || (await mergeBase(project, pinned, fork)) === pinned)) {
    return { base: trunk };
  }
  if (pinned) return { base: pinned.slice(0, 12) };
  // The release did not store the commit that uncommitted work started from.
  if (isOnDisk && !messages) return { staged: change.kind === "staged" };
  throw new TribunalError(
    "usage",
    `The earlier review was of ${description}, and where that starts today is not known.`,
    `Name the change too, as in ${change?.kind === "patch" ? "--patch FILE" : "--base main"}.`,
  );
}

/** Nothing on the trunk itself, whose commits since the review are the very ones to be read. */
async function forkOf(project: string, trunk: string, head: string): Promise<string | undefined> {
  const branch = await branchOf(project, "HEAD");
  const isGone = !(await findCommit(project, trunk)).id;
  if (isGone || (branch && [branch, `origin/${branch}`].includes(trunk))) return undefined;
  const { id } = await startOfBranch(project, trunk, "The earlier review's base");
  return id === head ? undefined : id;
}

/** The branch that a change is for, if it was named by one. A name such as HEAD~2 drifts. */
export async function targetOf(project: string, { base, range }: Naming) {
  const name = base ?? range?.split("..")[0];
  return name && name !== "HEAD" ? branchOf(project, name) : undefined;
}
