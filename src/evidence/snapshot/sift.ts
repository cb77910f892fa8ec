import { readlinkSync } from "node:fs";
import { posix, resolve } from "node:path";
import { limits } from "../../system/limits.ts";
import { pathWithin } from "../../system/paths.ts";
import type { LeftOut, ProjectFile, Tree } from "../project-files.ts";
import { WHY } from "../source-file.ts";
import { findWithheld, WITHHELD } from "../withheld.ts";
import { leadsToLoadedNames, namesOf } from "./alias.ts";
import { foldersOf } from "./folders.ts";
import type { FileEntry, LinkEntry } from "./manifest.ts";
import type { Site } from "./named-paths.ts";

/** A tree, and the folder of the snapshot that it goes to: "" for the project itself. */
export interface Part {
  tree: Tree;
  prefix: string;
  /** The folder that its paths start from, if that is not the project. */
  root?: string;
}

export interface Sifted {
  files: Omit<FileEntry, "hash">[];
  links: LinkEntry[];
  leftOut: LeftOut[];
}

/** Sorts a tree into files to copy, links to make, and what is left out. */
export async function sift({ tree, prefix, root }: Part, site: Site): Promise<Sifted> {
  const withheld = await findWithheld(root ?? site.realProject, [...tree.keys()]);
  const kept: Tree = new Map();
  const leftOut: LeftOut[] = [];
  for (const file of tree.values()) {
    const kind = withheld.get(file.path);
    const why = kind ? WITHHELD[kind] : objectionTo(file);
    if (why) leftOut.push({ path: prefix + file.path, why });
    else kept.set(file.path, file);
  }

  const files: Sifted["files"] = [];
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

function objectionTo(file: ProjectFile): string | undefined {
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
