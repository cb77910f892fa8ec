import { cp } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { TribunalError } from "../../system/error.ts";
import { inspect } from "../../system/paths.ts";
import { findCommit, git, runGit, SUBMODULE_MODE, splitEntries } from "../git.ts";
import { describeFile, listProjectFiles, type Tree, treeOf } from "../project-files.ts";
import { holdsSecrets } from "../secret-files.ts";
import type { Change } from "./change.ts";
import { addToIndex, type Comparison, writeBlobs } from "./comparison.ts";

type GitChange = Exclude<Change, { kind: "patch" }>;

/** Compares a commit with the work tree or the index, on a copy of the index in `scratch`. */
export async function compareInRepository(
  project: string,
  change: GitChange,
  scratch: string,
): Promise<Comparison> {
  const { gitDir, top, prefix } = await locate(project);
  const env = { GIT_INDEX_FILE: join(scratch, "index") };
  const index = indexOf(gitDir, top);
  // Git trusts an entry only if it is older than the index, so the copy keeps the time.
  if (inspect(index)) await cp(index, env.GIT_INDEX_FILE, { preserveTimestamps: true });

  const nothing = (await git(project, ["hash-object", "-t", "tree", "--stdin"])).trim();
  const start =
    change.kind === "base"
      ? await mergeBase(project, change.ref)
      : ((await findCommit(project, "HEAD")).id ?? nothing);
  const comparison = { cwd: project, gitDir, env, leftOut: [] };

  if (change.kind === "staged") {
    if (await git(project, ["ls-files", "--unmerged"], { env })) {
      const next = "Resolve them and stage the result, or leave out --staged.";
      throw new TribunalError("input", "The index has unresolved merge conflicts.", next);
    }
    return { ...comparison, sides: ["--cached", start] };
  }

  // Any id will do: an entry with no file times is read from disk, and no object is written.
  const untracked = await listUntracked(project, env);
  const blobs = untracked.map((path) => ({ path: prefix + path, mode: "100644", id: nothing }));
  if (blobs.length > 0) await addToIndex(project, blobs, env);
  return { ...comparison, sides: [start] };
}

/** The tree that the index holds. Files that differ from those on disk are written to `folder`. */
export async function stagedTree(
  comparison: Comparison,
  onDisk: Tree,
  folder: string,
): Promise<Tree> {
  const { cwd, gitDir, env } = comparison;
  const list = async (...args: string[]) =>
    splitEntries(await git(cwd, [...args, "-z"], { env, maxOutputBytes: Infinity }));
  const edited = new Set(await list("diff-files", "--name-only", "--relative"));
  const entries = (await list("ls-files", "--stage", "-v")).map((entry) => {
    const [tag, mode = "", id = ""] = entry.split(" ", 3);
    const path = entry.slice(entry.indexOf("\t") + 1);
    // Under any other tag than H, git was told not to look at the file on disk.
    return { path, mode, id, differs: tag !== "H" || edited.has(path) };
  });

  const submodules = entries.filter(({ mode }) => mode === SUBMODULE_MODE);
  const blobs = entries.filter(
    ({ mode, path, differs }) => differs && mode !== SUBMODULE_MODE && !holdsSecrets(path),
  );
  await writeBlobs(gitDir, blobs, folder);

  const indexed = new Set(entries.map(({ path }) => path));
  const kept = [...onDisk.values()].filter(
    ({ path }) =>
      indexed.has(path) || submodules.some((entry) => path.startsWith(`${entry.path}/`)),
  );
  return treeOf([...kept, ...blobs.map(({ path }) => describeFile(path, join(folder, path)))]);
}

async function locate(project: string) {
  const args = ["rev-parse", "--absolute-git-dir", "--show-toplevel", "--show-prefix"];
  const { code, stdout, stderr } = await runGit(project, args);
  if (code !== 0) {
    const problem = stderr.includes("not a git repository")
      ? `${project} is not in a git repository, so it has no change to review.`
      : `git cannot read ${project}: ${stderr.trim()}`;
    throw new TribunalError(
      "input",
      problem,
      "Name a repository with --cwd, or pass --patch FILE.",
    );
  }
  const [gitDir = "", top = "", prefix = ""] = stdout.split("\n");
  return { gitDir, top, prefix };
}

/** During `git commit -a`, what will be committed is in an index that hooks are told of. */
function indexOf(gitDir: string, top: string): string {
  const named = resolve(top, process.env.GIT_INDEX_FILE ?? "");
  return dirname(named) === resolve(gitDir) ? named : join(gitDir, "index");
}

async function mergeBase(project: string, ref: string): Promise<string> {
  const { id: commit } = await findCommit(project, ref);
  if (!commit) {
    const next = "Check its spelling, or fetch it first. Name one commit, not a range.";
    throw new TribunalError("input", `--base ${ref} is no branch, tag or commit here.`, next);
  }
  const { code, stdout } = await runGit(project, ["merge-base", commit, "HEAD"]);
  if (code !== 0) {
    const next = "Name another base. In a shallow clone, run git fetch --unshallow first.";
    throw new TribunalError("input", `${ref} and HEAD have no commit in common.`, next);
  }
  return stdout.trim();
}

async function listUntracked(project: string, env: Record<string, string>): Promise<string[]> {
  const args = ["ls-files", "-z", "--others", "--exclude-standard"];
  const paths: string[][] = [];
  for (const name of splitEntries(await git(project, args, { env }))) {
    const inner = name.endsWith("/") ? await listProjectFiles(join(project, name)) : [""];
    paths.push(inner.map((path) => name + path));
  }
  return paths.flat();
}
