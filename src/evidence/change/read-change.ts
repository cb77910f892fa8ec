import { join } from "node:path";
import { withScratch } from "../../system/scratch.ts";
import { surveyProject, type Tree, treeOf } from "../project-files.ts";
import { findWithheld } from "../withheld.ts";
import type { Change, ChangedFile } from "./change.ts";
import type { Comparison, Difference } from "./comparison.ts";
import { makeDiff } from "./diff.ts";
import { comparePatched } from "./patch.ts";
import { compareInRepository } from "./repository.ts";
import { scratchRepository } from "./scratch-repository.ts";
import { type Selection, select } from "./selection.ts";
import { readTexts } from "./texts.ts";

export type Base = Pick<Comparison, "readBase" | "prefix">;

/**
 * The diff of a change and every file in it, with paths from the project's root. `choose` and
 * `consult` may read files as the base has them.
 */
export function readChange<Consulted = undefined>(
  project: string,
  change: Change,
  choose?: (readBase: Comparison["readBase"]) => Selection | Promise<Selection>,
  consult?: (base: Base, files: readonly ChangedFile[], diff: string) => Promise<Consulted>,
): Promise<{ diff: string; files: ChangedFile[]; consulted?: Consulted }> {
  return withScratch("change", async (folder) => {
    const onDisk = async () => treeOf(await surveyProject(project));
    const comparison = await compare(project, change, folder, onDisk);
    const selection = (await choose?.(comparison.readBase)) ?? {};
    if (comparison.differences.length === 0) return { diff: "", files: [] };

    const repository = await scratchRepository(join(folder, "diff"));
    const texts = await readTexts(await select(comparison, selection, repository));
    const made = await makeDiff(texts, repository);
    return consult
      ? { ...made, consulted: await consult(comparison, made.files, made.diff) }
      : made;
  });
}

/** Whether the files on disk are the result of the change. Untracked files beside it do not count. */
export async function isCheckedOut(project: string, change: Change): Promise<boolean> {
  if (change.kind === "uncommitted" || change.kind === "base") return true;
  return withScratch("change", async (folder) => {
    const onDisk = async () => treeOf(await surveyProject(project));
    if (change.kind === "commits") {
      const since = await compare(project, { kind: "base", ref: change.to }, folder, onDisk);
      return since.differences.every(({ before, after }) => !before && after?.untracked);
    }
    const { result, differences } = await compare(project, change, folder, onDisk);
    const isApplied =
      change.kind === "staged" || differences.every(({ path }) => result.keeps(path));
    return isApplied && result.others.size === 0;
  });
}

/** What the comparison refers to stays in `folder`. `what` names a patch in errors. */
export async function compare(
  project: string,
  change: Change,
  folder: string,
  onDisk: () => Promise<Tree>,
  what = "The patch",
): Promise<Comparison> {
  const comparison =
    change.kind === "patch"
      ? await comparePatched(change, { project, tree: await onDisk(), folder, what })
      : await compareInRepository(project, change, folder);
  return { ...comparison, differences: await withhold(project, comparison.differences) };
}

/** Records are no part of a change. Only a script that is to be committed must not pass unseen. */
async function withhold(project: string, differences: Difference[]): Promise<Difference[]> {
  const paths = differences.map(({ path }) => path);
  const withheld = await findWithheld(project, paths);
  return differences.flatMap((difference): Difference[] => {
    const { path, after } = difference;
    const kind = withheld.get(path);
    if (kind !== "record") return [kind ? { ...difference, omitted: kind } : difference];
    const mayRun = after && !after.untracked && /\.(js|py|sh)$/.test(path);
    return mayRun ? [{ ...difference, omitted: "record" }] : [];
  });
}
