import { resolve } from "node:path";
import { type Change, type ChangedFile, DIFF_FILE } from "../../evidence/change/change.ts";
import { readChange } from "../../evidence/change/read-change.ts";
import type { LeftOut } from "../../evidence/project-files.ts";
import { repositoryRoot } from "../../evidence/repository-root.ts";
import type { CommonOptions } from "../../options/common.ts";
import type { Given } from "../../options/option.ts";
import { readBrief } from "../../options/read-brief.ts";
import { TribunalError } from "../../system/error.ts";
import { limits } from "../../system/limits.ts";
import { readTextFile } from "../../system/text-file.ts";
import type { Preparation } from "../declaration.ts";
import type { ReviewRequest } from "./declaration.ts";
import type { ReviewRules } from "./review.ts";

/** Like `git diff`, a review from a subfolder is of the whole repository, unless `cwd` narrows it. */
export async function locate(given: Given<CommonOptions>): Promise<Given<CommonOptions>> {
  if (given.cwd !== undefined) return given;
  const fromHere = (paths?: readonly string[]) => paths?.map((p) => (p === "-" ? p : resolve(p)));
  const cwd = await repositoryRoot(".");
  return { ...given, cwd, files: fromHere(given.files), include: fromHere(given.include) };
}

export async function prepare(request: ReviewRequest): Promise<Preparation<ReviewRules>> {
  const { change, description } = await changeOf(request);
  const { diff, files, leftOut } = await readChange(request.cwd, change);
  if (files.length === 0) throw nothingToReview(change, leftOut);

  return {
    brief: await readBrief(request, { fallback: { question: "Is this change safe to merge?" } }),
    rules: { change: { description, files } },
    roles: { clerk: request.clerk },
    snapshot: { change, extras: { [DIFF_FILE]: diff }, firstExtras: [DIFF_FILE] },
    notes: blindSpots(files, leftOut),
  };
}

async function changeOf({
  staged,
  base,
  patch,
  signal,
}: ReviewRequest): Promise<{ change: Change; description: string }> {
  if ([staged, base !== undefined, patch !== undefined].filter(Boolean).length > 1) {
    const next = "Give one of --staged, --base and --patch.";
    throw new TribunalError("usage", "A review is about one change.", next);
  }
  if (staged) return { change: { kind: "staged" }, description: "staged work" };
  if (base !== undefined) {
    return { change: { kind: "base", ref: base }, description: `the work since ${base}` };
  }
  if (patch === undefined) {
    return { change: { kind: "uncommitted" }, description: "uncommitted work" };
  }
  const text = await readTextFile(patch, "The patch", limits.diffBytes, signal);
  return { change: { kind: "patch", text }, description: "a patch" };
}

function blindSpots(files: readonly ChangedFile[], leftOut: readonly LeftOut[]): string[] {
  // A change can hide its own source from the diff, by calling it binary in .gitattributes.
  const binary = files.filter(({ binary }) => binary).map(({ path }) => path);
  return [
    leftOut.length > 0 && `Changed, but not reviewed: ${listed(leftOut)}.`,
    binary.length > 0 && `Binary to git, so the diff has no lines of: ${binary.join("; ")}.`,
  ].filter((note) => note !== false);
}

const listed = (leftOut: readonly LeftOut[]) =>
  leftOut.map(({ path, why }) => `${path} (${why})`).join("; ");

const whenEmpty = {
  uncommitted: ["there are no uncommitted changes", "For committed work, pass --base REF."],
  staged: ["no changes are staged", "Stage them with `git add`, or leave out --staged."],
  base: ["there are no changes since that commit", "Check --base."],
  commits: ["those commits change no file", "Name others."],
  patch: ["the patch is empty", "Check --patch."],
} as const;

/** An empty diff is no `ship`: a gate must not pass work that nobody looked at. */
function nothingToReview(change: Change, leftOut: readonly LeftOut[]): TribunalError {
  const [cause, next] = whenEmpty[change.kind];
  if (leftOut.length === 0) return new TribunalError("input", `Nothing to review: ${cause}.`, next);
  const problem = `Nothing to review: the only changes are to ${listed(leftOut)}.`;
  return new TribunalError("input", problem, "Such files are never sent. Review them yourself.");
}
