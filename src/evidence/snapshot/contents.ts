import { readlinkSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { basename, join, posix, resolve } from "node:path";
import { limits, tooLarge } from "../../system/limits.ts";
import { pathWithin, realPath } from "../../system/paths.ts";
import { DIFF_FILE } from "../change/change.ts";
import { type Comparison, writeBefore } from "../change/comparison.ts";
import { applyPatch } from "../change/patch.ts";
import { compareInRepository, stagedTree } from "../change/repository.ts";
import {
  type LeftOut,
  type ProjectFile,
  surveyProject,
  type Tree,
  tooManyFiles,
  treeOf,
} from "../project-files.ts";
import { holdsSecrets } from "../secret-files.ts";
import { WHY } from "../source-file.ts";
import { aliasOf, EXTRAS, leadsToLoadedNames, projectAliasOf } from "./alias.ts";
import { extraPath } from "./extras.ts";
import { foldersOf } from "./folders.ts";
import { type FileEntry, type LinkEntry, layout, type Manifest } from "./manifest.ts";
import { findNamed, type Site } from "./named-paths.ts";
import type { SnapshotPlan } from "./plan.ts";

/** What a snapshot is to hold, settled before anything is copied. */
export interface Contents extends Pick<Manifest, "named" | "leftOut" | "before"> {
  files: Omit<FileEntry, "hash">[];
  links: LinkEntry[];
}

/** A tree, and the folder of the snapshot that it goes to: "" for the project itself. */
interface Part {
  tree: Tree;
  prefix: string;
}

export async function chooseContents(
  plan: SnapshotPlan,
  folder: string,
  store: string,
): Promise<Contents> {
  const site = siteOf(plan.project, store);
  const { tree: whole, before } = await changedTree(plan, site, folder);
  const tree: Tree = plan.wholeProject ? whole : new Map();
  const parts: Part[] = [{ tree, prefix: "" }];
  const named = new Set(DIFF_FILE in plan.extras ? [extraPath(DIFF_FILE)] : []);

  const wishes = [
    ...plan.files.map((given) => ["--file", given] as const),
    ...plan.include.map((given) => ["--include", given] as const),
  ];
  const outsideNames = new Set<string>();
  for (const [flag, given] of new Map(wishes.map((wish) => [wish.join(), wish])).values()) {
    const { outside, path, files } = await findNamed(flag, given, whole, site);
    // Two outside files may have one name.
    const apart = outsideNames.has(path.toLowerCase()) ? `-${parts.length}` : "";
    const prefix = outside ? `${EXTRAS}/files${apart}/` : "";
    if (outside) {
      outsideNames.add(path.toLowerCase());
      parts.push({ tree: treeOf(files), prefix });
    } else for (const file of files) if (!tree.has(file.path)) tree.set(file.path, file);
    if (flag === "--file") named.add(namesOf(prefix, path).alias || ".");
  }

  for (const [index, [name, patch]] of Object.entries(plan.candidates ?? {}).entries()) {
    const prefix = `${extraPath(`candidates/${name}`)}/`;
    const scratch = join(layout(folder).originals, `candidate-${index}`);
    const what = `The patch of ${name}`;
    const patched = await applyPatch(patch, {
      project: plan.project,
      tree: whole,
      folder: scratch,
      what,
    });
    const shown = [...patched.tree.values()].filter(
      (file) => tree.has(file.path) || whole.get(file.path) !== file,
    );
    parts.push({ tree: treeOf(shown), prefix });
  }

  const sifted = parts.map((part) => sift(part, site));
  const contents = {
    files: sifted.flatMap(({ files }) => files),
    links: sifted.flatMap(({ links }) => links),
    leftOut: sifted.flatMap(({ leftOut }) => leftOut),
    named: [...named],
    before,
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
    plan.wholeProject || change?.kind === "patch" || change?.kind === "staged" || plan.candidates;
  let tree = treeOf(isNeeded ? await surveyProject(site.realProject, skip) : []);
  if (!change) return { tree, before: [] };

  const scratch = join(layout(folder).originals, "change");
  await mkdir(scratch, { recursive: true });
  let comparison: Comparison;
  if (change.kind === "patch") {
    ({ tree, comparison } = await applyPatch(change.text, {
      project,
      tree,
      folder: scratch,
      what: "The patch",
    }));
  } else {
    comparison = await compareInRepository(project, change, scratch);
    if (change.kind === "staged") tree = await stagedTree(comparison, tree, join(scratch, "files"));
  }
  return { tree, before: await writeBefore(comparison, layout(folder).before) };
}

function namesOf(prefix: string, path: string) {
  return { path: prefix + path, alias: prefix ? aliasOf(prefix + path) : projectAliasOf(path) };
}

/** Sorts a tree into files to copy, links to make, and what is left out. */
function sift({ tree, prefix }: Part, site: Site) {
  const kept: Tree = new Map();
  const leftOut: LeftOut[] = [];
  for (const file of tree.values()) {
    const why = objectionTo(file, site);
    if (why) leftOut.push({ path: prefix + file.path, why });
    else kept.set(file.path, file);
  }

  const files: Contents["files"] = [];
  const links: LinkEntry[] = [];
  let folders: Set<string> | undefined;
  for (const file of kept.values()) {
    const { kind, origin, size, executable } = file;
    const { path, alias } = namesOf(prefix, file.path);
    if (kind === "file") {
      files.push({ kind, path, alias, origin, size, executable });
      continue;
    }
    folders ??= foldersOf(kept.keys());
    const target = targetOf(file, kept, site);
    if (target === undefined) leftOut.push({ path, why: WHY.outside });
    else if (leadsToLoadedNames(path)) leftOut.push({ path, why: WHY.loaded });
    else if (kept.get(target)?.kind === "file" || folders.has(target || ".")) {
      links.push({ kind: "link", path, alias, target: namesOf(prefix, target) });
    } else leftOut.push({ path, why: WHY.dangling });
  }
  return { files, links, leftOut };
}

function objectionTo(file: ProjectFile, site: Site): string | undefined {
  // The project may itself be a folder such as `.aws`.
  if (holdsSecrets(`${basename(site.realProject)}/${file.path}`)) return WHY.secret;
  if (file.kind === "unreadable") return WHY.special;
  return file.size > limits.fileBytes ? WHY.large : undefined;
}

/** Where a link leads within its tree, by its text alone, so that nothing outside is touched. */
function targetOf(link: ProjectFile, tree: Tree, site: Site, hops = 8): string | undefined {
  const end = resolve(site.realProject, posix.dirname(link.path), readlinkSync(link.origin));
  const target = pathWithin(site.realProject, end) ?? pathWithin(site.project, end);
  const next = target === undefined ? undefined : tree.get(target);
  return next?.kind === "link" && hops > 0 ? targetOf(next, tree, site, hops - 1) : target;
}

function refuseOversized({ files, links }: Contents, project: string): void {
  if (files.length + links.length > limits.snapshotFiles) throw tooManyFiles(project);
  if (files.reduce((sum, { size }) => sum + size, 0) > limits.snapshotBytes) {
    const next = "Name a smaller folder with --cwd, or list what is not needed in .gitignore.";
    throw tooLarge(`A snapshot of ${project}`, limits.snapshotBytes, next);
  }
}
