import {
  type Change,
  type ChangedFile,
  DIFF_FILE,
  isConfidential,
} from "../../evidence/change/change.ts";
import { readChange } from "../../evidence/change/read-change.ts";
import { findCommit } from "../../evidence/git.ts";
import { TribunalError } from "../../system/error.ts";
import type { Frame } from "../protocol.ts";
import type { ReviewRules } from "./review.ts";

/**
 * Finds the reviewed change again, as the review's snapshot is gone. It may have been staged or
 * committed since. `given` are the files that came with amendments, which are no part of it.
 */
export async function findSameChange(
  { run, rules, snapshot }: Frame<ReviewRules>,
  given: readonly string[],
): Promise<Frame<ReviewRules>> {
  const { project, extras } = snapshot;
  const reviewed = rules.change;
  let differing: string[] | undefined;
  /** Where the review was of the files on disk: those that are no longer what it read. */
  let edited: string[] = [];
  const wasOnDisk = ["base", "uncommitted"].includes(snapshot.change?.kind ?? "");
  for (const change of await placesOf(project, snapshot.change, reviewed.base)) {
    const today = await readChange(project, change).catch(unlessRefused);
    if (!today) continue;
    const isSame = (file: ChangedFile) =>
      file.blobs || isConfidential(file.omitted)
        ? today.files.some((now) => now.path === file.path && blobsOf(now) === blobsOf(file))
        : partOf(today.diff, file) === partOf(extras[DIFF_FILE] ?? "", file);
    const changed = reviewed.files.filter((file) => file.omitted !== "excluded" && !isSame(file));
    if (changed.length > 0) {
      differing ??= changed.map(({ path }) => path);
      if (wasOnDisk && change.kind === "base") edited = changed.map(({ path }) => path);
      continue;
    }
    const isKnown = ({ path, status }: ChangedFile) =>
      reviewed.files.some((file) => file.path === path) ||
      (status === "added" && given.includes(path));
    const added = today.files.filter((file) => !isKnown(file)).map(({ path }) => path);
    const changedSince = [...(change.kind === "commits" ? edited : []), ...added];
    return { run, rules: { ...rules, changedSince }, snapshot: { ...snapshot, change } };
  }
  const which = differing ? ` (${differing.slice(0, 3).join(", ")})` : "";
  throw new TribunalError(
    "input",
    `The code is no longer as run ${run} reviewed it${which}, so its findings may not fit.`,
    `Review what changed, and add your fact there: tribunal review --since ${run} --context "…"`,
  );
}

async function placesOf(project: string, change?: Change, base?: string): Promise<Change[]> {
  const { id: head } = await findCommit(project, "HEAD");
  const moved: Change[] =
    base && head
      ? [
          { kind: "base", ref: base },
          { kind: "commits", from: base, to: head },
        ]
      : [];
  return change ? [change, ...moved] : moved;
}

function unlessRefused(error: unknown): undefined {
  if (!(error instanceof TribunalError && error.code === "input")) throw error;
}

const blobsOf = ({ blobs }: ChangedFile) => `${blobs?.before}..${blobs?.after}`;

/** Format 1 stored no ids of contents, so a file's lines in the diff stand for them. */
function partOf(diff: string, { path }: ChangedFile): string {
  const parts = diff.split(/^(?=diff --git )/m);
  const own = parts.find((part) => part.split("\n", 1)[0]?.endsWith(` b/${path}`));
  // A file with no part cannot be shown to be the same.
  return own?.replace(/^index .*\n/m, "") ?? diff;
}
