import { homedir } from "node:os";
import { join, posix } from "node:path";
import { TribunalError } from "../system/error.ts";
import { limits } from "../system/limits.ts";
import { inspect, pathWithin, realPath } from "../system/paths.ts";
import { withScratch } from "../system/scratch.ts";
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
export const NEVER_A_FILE = /(^|\/)(\.\.?|\.git|)(\/|$)/i;

/** Whether a folder is the user's home, or lies above it. Their logins and history are there. */
export function holdsHome(folder: string, env = process.env): boolean {
  const real = realPath(folder) ?? folder;
  return [env.HOME, env.USERPROFILE, homedir()].some(
    (home) => home && pathWithin(real, realPath(home) ?? home) !== undefined,
  );
}

/** Tracked and untracked files that are on disk and not ignored, secret ones too, in order. */
export async function listProjectFiles(root: string): Promise<string[]> {
  return (await surveyProject(root, undefined, false)).map(({ path }) => path);
}

/** The same files, with what the disk says of them. `skip` passes over paths uncounted. */
export async function surveyProject(
  root: string,
  skip: (path: string) => boolean = () => false,
  trackedOnly = holdsHome(root),
): Promise<ProjectFile[]> {
  if (!inspect(`${root}/.`)?.isDirectory()) {
    throw new TribunalError("input", `The project ${root} is not a folder.`, "Check the path.");
  }
  const files: ProjectFile[] = [];
  const isRealFolder = realFolders(root);
  const prefixes = [""];

  for (const prefix of prefixes) {
    const names = new Set(await listNames(join(root, prefix), trackedOnly));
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

export async function tracksFiles(folder: string): Promise<boolean> {
  return (await listNames(folder, true)).length > 0;
}

async function listNames(folder: string, trackedOnly: boolean): Promise<string[]> {
  const untracked = trackedOnly ? [] : ["--others", "--exclude-standard"];
  const args = ["ls-files", "-z", "--cached", ...untracked];
  const options: GitOptions = {
    maxOutputBytes: limits.snapshotFiles * 512,
    overflow: tooManyFiles(folder),
  };
  const { code, stdout, stderr } = await runGit(folder, args, options);
  if (code !== 0 && !stderr.includes("not a git repository")) throw unreadable(folder, stderr);
  if (stdout || trackedOnly) return splitEntries(stdout);

  // No repository, or one that ignores this whole folder: an empty one reads the .gitignore files.
  return withScratch("git", async (empty) => {
    await git(empty, ["init", "--bare", "--template="]);
    const env = { GIT_DIR: empty, GIT_WORK_TREE: "." };
    return splitEntries(
      await git(folder, [...args, "--exclude=node_modules"], { ...options, env }),
    );
  });
}

/** Taken for a plain folder, a repository would lose some of its ignore rules. */
function unreadable(folder: string, stderr: string): TribunalError {
  const trust = /git config --global --add safe\.directory .*/.exec(stderr)?.[0];
  const [why, next] = trust
    ? ["it belongs to another user", `If you trust it, run: ${trust}`]
    : [stderr.trim(), "Mend what git reports, and try again."];
  const problem = `git cannot tell which files of ${folder} are ignored: ${why}.`;
  return new TribunalError("input", problem, next);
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
