import { dirname, join, posix, resolve } from "node:path";
import { TribunalError } from "../../system/error.ts";
import { findCommit, git, runGit, SUBMODULE_MODE } from "../git.ts";
import { readBlobs } from "../git-objects.ts";
import type { Change } from "./change.ts";
import { type Comparison, type Difference, differencesOf } from "./comparison.ts";
import { listCommit, listDisk, listStaged } from "./listings.ts";
import type { Listing } from "./version.ts";

type GitChange = Exclude<Change, { kind: "patch" }>;

/** Compares a commit with the disk, the index or another commit. It writes only to `scratch`. */
export async function compareInRepository(
  project: string,
  change: GitChange,
  scratch: string,
): Promise<Comparison> {
  const { gitDir, top, prefix } = await locate(project);
  const env = { GIT_INDEX_FILE: indexOf(gitDir, top) };
  const start = await startOf(project, change);
  const base = await listCommit(project, start);
  const result = await (change.kind === "commits"
    ? listCommit(project, change.to)
    : change.kind === "staged"
      ? listStaged(project, env)
      : listDisk(project, scratch, env));
  const differences = differencesWithSubmodules(base, result);

  // Of what a sparse checkout lacks, the changed files are enough.
  const endsOnDisk = change.kind === "uncommitted" || change.kind === "base";
  const changed = new Set(differences.map(({ path }) => path));
  const others = [...result].filter(
    ([path, { mode, file }]) =>
      !file && mode !== SUBMODULE_MODE && (!endsOnDisk || changed.has(path)),
  );
  return {
    differences,
    result: { keeps: (path) => endsOnDisk || !!result.get(path)?.file, others: new Map(others) },
    prefix,
    readBase: (paths) => readUnder(project, prefix, start, paths),
  };
}

/** Those of these files that a commit has. Paths start at `project`. */
export async function readAtCommit(
  project: string,
  commit: string,
  paths: readonly string[],
): Promise<Map<string, Buffer>> {
  return readUnder(project, (await locate(project)).prefix, commit, paths);
}

async function readUnder(
  project: string,
  prefix: string,
  commit: string,
  paths: readonly string[],
) {
  const nameOf = (path: string) => `${commit}:${posix.join(prefix, path)}`;
  const inside = paths.filter((path) => !posix.join(prefix, path).startsWith("../"));
  const blobs = await readBlobs(project, inside.map(nameOf));
  return new Map(
    inside.flatMap((path) => {
      const bytes = blobs.get(nameOf(path));
      return bytes ? [[path, bytes] as const] : [];
    }),
  );
}

/** A submodule gives the differences of its files, or, where a side is not here, itself. */
function differencesWithSubmodules(base: Listing, result: Listing): Difference[] {
  const isOpen = (path: string) =>
    [base, result].every((side) => {
      const version = side.get(path);
      return version?.mode === SUBMODULE_MODE && version.repository;
    });
  const submodules = new Set(
    [...base, ...result].filter(([, { mode }]) => mode === SUBMODULE_MODE).map(([path]) => path),
  );
  const closed = [...submodules].filter((path) => !isOpen(path));
  const outside = (side: Listing): Listing => {
    const folders = closed.filter((path) => side.get(path)?.mode === SUBMODULE_MODE);
    return new Map([...side].filter(([path]) => !folders.some((it) => path.startsWith(`${it}/`))));
  };
  return differencesOf(outside(base), outside(result)).flatMap((difference) => {
    if (!submodules.has(difference.path)) return difference;
    return isOpen(difference.path) ? [] : { ...difference, omitted: "submodule" as const };
  });
}

export async function locate(project: string) {
  const args = ["rev-parse", "--absolute-git-dir", "--show-toplevel", "--show-prefix"];
  const { code, stdout, stderr } = await runGit(project, args);
  if (code !== 0) {
    const problem = stderr.includes("not a git repository")
      ? `${project} is not in a git repository, so it has no change to review.`
      : `git cannot read ${project}: ${stderr.trim()}`;
    const next = "Name a repository with --cwd, or pass --patch FILE.";
    throw new TribunalError("input", problem, next);
  }
  const [gitDir = "", top = "", prefix = ""] = stdout.split("\n");
  return { gitDir, top, prefix };
}

export async function emptyTree(project: string): Promise<string> {
  return (await git(project, ["hash-object", "-t", "tree", "--stdin"])).trim();
}

async function startOf(project: string, change: GitChange): Promise<string> {
  if (change.kind === "commits") return change.from;
  if (change.kind === "base") return change.ref;
  return (await findCommit(project, "HEAD")).id ?? emptyTree(project);
}

/** During `git commit -a`, what will be committed is in an index that hooks are told of. */
function indexOf(gitDir: string, top: string): string {
  const named = resolve(top, process.env.GIT_INDEX_FILE ?? "");
  return dirname(named) === resolve(gitDir) ? named : join(gitDir, "index");
}
