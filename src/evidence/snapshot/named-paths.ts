import { readdirSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { TribunalError } from "../../system/error.ts";
import { limits, tooLarge } from "../../system/limits.ts";
import { inspect, pathWithin, realPath } from "../../system/paths.ts";
import {
  describeFile,
  holdsHome,
  type ProjectFile,
  surveyProject,
  type Tree,
  tooManyFiles,
} from "../project-files.ts";
import { holdsSecrets, isSecretFolder } from "../secret-files.ts";
import { findWithheld, WITHHELD } from "../withheld.ts";

const COPY_IT = "Copy what is safe to a file of another name, and name that.";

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
  /** The folder that `path` starts from. */
  root: string;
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
  const root = outside ? dirname(origin) : site.realProject;
  if (site.isStored(origin)) {
    throw new TribunalError("input", `${label} is in Tribunal's own store.`, "Name a copy of it.");
  }
  // Of an outside path, the folders above it count too.
  const place = path ?? origin.replaceAll("\\", "/");
  const isFolder = inspect(origin)?.isDirectory();
  if (isFolder ? isSecretFolder(place) : [place, basename(absolute)].some(holdsSecrets)) {
    const problem = `${label} holds secrets by convention, so it is never shown to a seat.`;
    throw new TribunalError("input", problem, COPY_IT);
  }
  if (isFolder) {
    const isListed = flag === "--file" && listed.length > 0;
    if (!isListed && holdsHome(origin)) {
      const problem = `${label} would show seats your whole home folder, with its logins.`;
      throw new TribunalError("input", problem, "Name the files or folders in it that they need.");
    }
    const files = isListed ? listed : await listFolder(flag, origin, name, site);
    return { outside, root, path: name, files };
  }

  const withheld = (await findWithheld(root, [name])).get(name);
  if (withheld) {
    const problem = `${label} is never shown to a seat, as ${WITHHELD[withheld]}.`;
    throw new TribunalError("input", problem, COPY_IT);
  }
  const files = listed.length > 0 ? listed : [describeFile(name, origin)];
  for (const file of files) if (file.path === name) refuseUnfit(label, file);
  return { outside, root, path: name, files };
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
