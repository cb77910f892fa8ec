import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, posix } from "node:path";
import { TribunalError } from "../system/error.ts";
import { limits } from "../system/limits.ts";
import { inspect } from "../system/paths.ts";
import { type GitOptions, git, runGit, splitEntries } from "./git.ts";

export interface ProjectFile {
  /** From the project's root, with `/`. */
  path: string;
  /** Where it is on disk. */
  origin: string;
  kind: "file" | "link" | "unreadable";
  size: number;
  executable: boolean;
}

/** Files by path. */
export type Tree = Map<string, ProjectFile>;

export interface LeftOut {
  path: string;
  why: string;
}

/** A stranger's index may list anything. */
const NEVER_A_FILE = /(^|\/)(\.\.?|\.git|)(\/|$)/i;

/** Tracked and untracked files that are on disk and not ignored, secret ones too, in order. */
export async function listProjectFiles(root: string): Promise<string[]> {
  return (await surveyProject(root)).map(({ path }) => path);
}

/** The same files, with what the disk says of them. `skip` passes over paths uncounted. */
export async function surveyProject(
  root: string,
  skip: (path: string) => boolean = () => false,
): Promise<ProjectFile[]> {
  if (!inspect(`${root}/.`)?.isDirectory()) {
    throw new TribunalError("input", `The project ${root} is not a folder.`, "Check the path.");
  }
  const files: ProjectFile[] = [];
  const isRealFolder = realFolders(root);
  const prefixes = [""];

  for (const prefix of prefixes) {
    const names = new Set(await listNames(join(root, prefix)));
    const paths = [...names]
      .map((name) => prefix + name.replace(/\/$/, ""))
      .filter(
        (path) => !skip(path) && !NEVER_A_FILE.test(path) && isRealFolder(posix.dirname(path)),
      );
    if (files.length + paths.length > limits.snapshotFiles) throw tooManyFiles(root);

    for (const path of paths) {
      const origin = `${root}/${path}`;
      const stats = inspect(origin);
      // Git lists a submodule or a nested repository as one entry.
      if (stats?.isDirectory()) {
        if (inspect(`${origin}/.git`)) prefixes.push(`${path}/`);
      } else if (stats || path.includes("\uFFFD")) files.push(describeFile(path, origin, stats));
    }
  }
  return files.sort((a, b) => (a.path < b.path ? -1 : 1));
}

export function treeOf(files: readonly ProjectFile[]): Tree {
  return new Map(files.map((file) => [file.path, file]));
}

export function describeFile(path: string, origin: string, stats = inspect(origin)): ProjectFile {
  const kind = stats?.isFile() ? "file" : stats?.isSymbolicLink() ? "link" : "unreadable";
  const { size = 0, mode = 0 } = stats ?? {};
  return { path, origin, kind, size, executable: (mode & 0o100) !== 0 };
}

export function tooManyFiles(root: string): TribunalError {
  const limit = limits.snapshotFiles.toLocaleString("en");
  const next = "Name a smaller folder with --cwd, or list what is not needed in .gitignore.";
  return new TribunalError("limit", `${root} is over the limit of ${limit} files.`, next);
}

async function listNames(folder: string): Promise<string[]> {
  const args = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
  const options: GitOptions = {
    maxOutputBytes: limits.snapshotFiles * 512,
    overflow: tooManyFiles(folder),
  };
  const { code, stdout } = await runGit(folder, args, options);
  if (code === 0 && stdout) return splitEntries(stdout);

  // No repository, or one that ignores this whole folder: an empty one reads the .gitignore files.
  const empty = await mkdtemp(join(tmpdir(), "tribunal-git-"));
  try {
    await git(empty, ["init", "--bare", "--template="]);
    const env = { GIT_DIR: empty, GIT_WORK_TREE: "." };
    return splitEntries(
      await git(folder, [...args, "--exclude=node_modules"], { ...options, env }),
    );
  } finally {
    await rm(empty, { recursive: true, force: true });
  }
}

/** The index still lists the files of a folder that has since become a link to somewhere else. */
function realFolders(root: string): (folder: string) => boolean {
  const known = new Map([[".", true]]);
  return function isReal(folder): boolean {
    const real =
      known.get(folder) ??
      (isReal(posix.dirname(folder)) && inspect(`${root}/${folder}`)?.isDirectory() === true);
    known.set(folder, real);
    return real;
  };
}
