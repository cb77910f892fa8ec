import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { limits, tooLarge } from "../../system/limits.ts";
import { pathWithin, realPath } from "../../system/paths.ts";
import type { Change } from "../change/change.ts";
import { compare } from "../change/read-change.ts";
import { resultTree, writeBase } from "../change/write-trees.ts";
import { surveyProject, type Tree, tooManyFiles, treeOf } from "../project-files.ts";
import { EXTRAS, namesOf } from "./alias.ts";
import { extraPath } from "./extras.ts";
import { layout, type Manifest } from "./manifest.ts";
import { findNamed, type Site } from "./named-paths.ts";
import type { SnapshotPlan } from "./plan.ts";
import { type Part, type Sifted, sift } from "./sift.ts";

/** What a snapshot is to hold, settled before anything is copied. */
export type Contents = Sifted & Pick<Manifest, "named" | "before" | "added">;

export async function chooseContents(
  plan: SnapshotPlan,
  folder: string,
  store: string,
): Promise<Contents> {
  const site = siteOf(plan.project, store);
  const { tree: whole, ...old } = await changedTree(plan, site, folder);
  const { tree, outside, named } = await withNamedPaths(plan, whole, site);
  const candidates = await candidateParts(plan, whole, tree, folder);

  const parts = [{ tree, prefix: "" }, ...outside, ...candidates];
  const sifted = await Promise.all(parts.map((part) => sift(part, site)));
  const contents = {
    files: sifted.flatMap(({ files }) => files),
    links: sifted.flatMap(({ links }) => links),
    leftOut: sifted.flatMap(({ leftOut }) => leftOut),
    named,
    ...old,
  };
  refuseOversized(contents, plan.project);
  return contents;
}

function siteOf(project: string, store: string): Site {
  const realProject = realPath(project) ?? project;
  const realStore = realPath(store) ?? store;
  // A project may itself lie in the store, as the demo's does.
  const holdsProject = pathWithin(realStore, realProject) !== undefined;
  const isStored = (path: string) => !holdsProject && pathWithin(realStore, path) !== undefined;
  return { project, realProject, realStore, isStored };
}

async function changedTree(plan: SnapshotPlan, site: Site, folder: string) {
  const { project, change } = plan;
  const store = pathWithin(site.realProject, site.realStore);
  const skip = store ? (path: string) => `${path}/`.startsWith(`${store}/`) : undefined;
  const isNeeded =
    change?.kind !== "commits" &&
    (plan.wholeProject || change?.kind === "patch" || change?.kind === "staged" || plan.candidates);
  const onDisk = treeOf(
    isNeeded ? await surveyProject(site.realProject, skip, plan.trackedOnly) : [],
  );
  if (!change) return { tree: onDisk, before: [] };

  const scratch = join(layout(folder).originals, "change");
  const { tree, comparison } = await applyChange(project, change, onDisk, scratch);
  const { kept, added } = await writeBase(comparison, layout(folder).before);
  const before = kept.map((path): [string, string] => [path, path]);
  return { tree, before: [...before, ...(plan.renames ?? [])], added };
}

async function applyChange(
  project: string,
  change: Change,
  onDisk: Tree,
  scratch: string,
  what?: string,
) {
  await mkdir(scratch, { recursive: true });
  const comparison = await compare(project, change, scratch, async () => onDisk, what);
  const refuse = (files: readonly Sized[]) => refuseOversized({ files, links: [] }, project);
  return { comparison, tree: await resultTree(comparison, onDisk, join(scratch, "blobs"), refuse) };
}

/** The project's files that seats are shown, and a part for each named path outside it. */
async function withNamedPaths(plan: SnapshotPlan, whole: Tree, site: Site) {
  const tree: Tree = plan.wholeProject ? whole : new Map();
  const outside: Part[] = [];
  const outsideNames = new Set<string>();
  const named = new Set(plan.firstExtras?.map(extraPath));
  const wishes = [
    ...[...new Set(plan.files)].map((given) => ["--file", given] as const),
    ...[...new Set(plan.include)].map((given) => ["--include", given] as const),
  ];

  for (const [flag, given] of wishes) {
    const found = await findNamed(flag, given, whole, site);
    let prefix = "";
    if (found.outside) {
      // Two outside files may have one name.
      const name = found.path.toLowerCase();
      prefix = `${EXTRAS}/files${outsideNames.has(name) ? `-${outside.length + 1}` : ""}/`;
      outsideNames.add(name);
      outside.push({ tree: treeOf(found.files), prefix, root: found.root });
    } else {
      for (const file of found.files) if (!tree.has(file.path)) tree.set(file.path, file);
    }
    if (flag === "--file") named.add(namesOf(prefix, found.path).alias || ".");
  }
  return { tree, outside, named: [...named] };
}

/** Each candidate's part holds what is `shown` of the project, and all that its patch touches. */
async function candidateParts(plan: SnapshotPlan, whole: Tree, shown: Tree, folder: string) {
  const parts: Part[] = [];
  for (const [name, patch] of Object.entries(plan.candidates ?? {})) {
    const prefix = `${extraPath(`candidates/${name}`)}/`;
    const { tree } = await applyChange(
      plan.project,
      { kind: "patch", ...(typeof patch === "string" ? { text: patch } : patch) },
      whole,
      join(layout(folder).originals, `candidate-${parts.length}`),
      `The patch of ${name}`,
    );
    const files = [...tree.values()].filter(
      (file) => shown.has(file.path) || whole.get(file.path) !== file,
    );
    parts.push({ tree: treeOf(files), prefix });
  }
  return parts;
}

type Sized = { size: number };

function refuseOversized(
  { files, links }: { files: readonly Sized[]; links: readonly unknown[] },
  project: string,
): void {
  if (files.length + links.length > limits.snapshotFiles) throw tooManyFiles(project);
  const copied = files.filter(({ size }) => size <= limits.fileBytes);
  if (copied.reduce((sum, { size }) => sum + size, 0) > limits.snapshotBytes) {
    const next = "Name a smaller folder with --cwd, or list what is not needed in .gitignore.";
    throw tooLarge(`A snapshot of ${project}`, limits.snapshotBytes, next);
  }
}
