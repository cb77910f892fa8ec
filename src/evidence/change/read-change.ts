import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { surveyProject, treeOf } from "../project-files.ts";
import type { Change } from "./change.ts";
import { type Comparison, type Differences, describeDifferences } from "./comparison.ts";
import { applyPatch } from "./patch.ts";
import { compareInRepository } from "./repository.ts";

/** The diff of a change and the files in it, with paths from the project's root. */
export async function readChange(project: string, change: Change): Promise<Differences> {
  const scratch = await mkdtemp(join(tmpdir(), "tribunal-change-"));
  try {
    return await describeDifferences(await compare(project, change, scratch));
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

async function compare(project: string, change: Change, folder: string): Promise<Comparison> {
  if (change.kind !== "patch") return compareInRepository(project, change, folder);
  const tree = treeOf(await surveyProject(project));
  return (await applyPatch(change.text, { project, tree, folder, what: "The patch" })).comparison;
}
