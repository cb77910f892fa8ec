import { readdirSync } from "node:fs";
import { basename, resolve } from "node:path";
import { TribunalError } from "../../system/error.ts";
import { limits, tooLarge } from "../../system/limits.ts";
import { inspect, pathWithin, realPath } from "../../system/paths.ts";
import {
  describeFile,
  type ProjectFile,
  surveyProject,
  type Tree,
  tooManyFiles,
} from "../project-files.ts";
import { holdsSecrets, isSecretFolder } from "../secret-files.ts";

/** The project, as the user named it and as it really lies, and what of the disk to pass over. */
export interface Site {
  project: string;
  realProject: string;
  realStore: string;
  isStored(realPath: string): boolean;
}

/** A file or folder that the user named, and its files. */
export interface Named {
  /** Outside the project, `path` is its base name, and its files' paths start with that. */
  outside: boolean;
  path: string;
  files: ProjectFile[];
}

/** `--file` takes a folder without what is ignored in it, and `--include` takes all of it. */
export async function findNamed(
  flag: "--file" | "--include",
  given: string,
  tree: Tree,
  site: Site,
): Promise<Named> {
  const label = `${flag} ${given}`;
  const absolute = resolve(site.project, given);
  const written = pathWithin(site.project, absolute) ?? pathWithin(site.realProject, absolute);

  // A change may add files that are not on disk.
  const real = realPath(absolute);
  const path = real === undefined ? written : pathWithin(site.realProject, real);
  const listed =
    path === undefined ? [] : [...tree.values()].filter((file) => isUnder(file.path, path));
  if (real === undefined && listed.length === 0) {
    throw new TribunalError("input", `${label} does not exist.`, "Check the path.");
  }
  if (written !== undefined && path === undefined) {
    const problem = `${label} is a link that leaves the project, for ${real}.`;
    throw new TribunalError("input", problem, "If seats should read that, name it directly.");
  }

  const origin = real ?? absolute;
  const name = path ?? basename(origin);
  const outside = path === undefined;
  if (site.isStored(origin)) {
    throw new TribunalError("input", `${label} is in Tribunal's own store.`, "Name a copy of it.");
  }
  // Of an outside path, the folders above it count too.
  const place = path ?? origin.replaceAll("\\", "/");
  const isFolder = inspect(origin)?.isDirectory();
  if (isFolder ? isSecretFolder(place) : [place, basename(absolute)].some(holdsSecrets)) {
    const problem = `${label} holds secrets by convention, so it is never shown to a seat.`;
    const next = "Copy what is safe to a file of another name, and name that.";
    throw new TribunalError("input", problem, next);
  }
  if (isFolder) {
    const isListed = flag === "--file" && listed.length > 0;
    return {
      outside,
      path: name,
      files: isListed ? listed : await listFolder(flag, origin, name, site),
    };
  }

  const files = listed.length > 0 ? listed : [describeFile(name, origin)];
  for (const file of files) if (file.path === name) refuseUnfit(label, file);
  return { outside, path: name, files };
}

function refuseUnfit(label: string, { kind, size }: ProjectFile): void {
  if (kind === "unreadable") {
    const next = "Save its text to a file, and name that.";
    throw new TribunalError("input", `${label} is not a plain file.`, next);
  }
  if (size > limits.fileBytes) throw tooLarge(label, limits.fileBytes, "Name an excerpt of it.");
}

async function listFolder(
  flag: string,
  folder: string,
  name: string,
  site: Site,
): Promise<ProjectFile[]> {
  const files =
    flag === "--file"
      ? await surveyProject(folder, (path) => site.isStored(resolve(folder, path)))
      : everythingIn(folder, site);
  return files.map((file) => ({ ...file, path: name ? `${name}/${file.path}` : file.path }));
}

function everythingIn(folder: string, site: Site): ProjectFile[] {
  const files: ProjectFile[] = [];
  const prefixes = [""];
  for (const prefix of prefixes) {
    for (const entry of readdirSync(resolve(folder, prefix), { withFileTypes: true })) {
      const path = prefix + entry.name;
      const origin = resolve(folder, path);
      if (entry.name === ".git" || site.isStored(origin)) continue;
      if (entry.isDirectory()) prefixes.push(`${path}/`);
      else files.push(describeFile(path, origin));
    }
    if (files.length > limits.snapshotFiles) throw tooManyFiles(folder);
  }
  return files;
}

function isUnder(path: string, folder: string): boolean {
  return folder === "" || path === folder || path.startsWith(`${folder}/`);
}
