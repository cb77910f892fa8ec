import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join, posix } from "node:path";
import { TribunalError } from "../../system/error.ts";
import { git, runGit, splitEntries } from "../git.ts";
import { FILE_MODE } from "../git-objects.ts";
import { foldersOf } from "../snapshot/folders.ts";
import type { Omission } from "./change.ts";
import type { Comparison, Difference } from "./comparison.ts";
import { isLockfile } from "./file-kinds.ts";
import type { ScratchRepository } from "./scratch-repository.ts";
import { blobId } from "./version.ts";

/** Git's patterns, as typed in `folder`: a path from the project, which may start with `../`. */
export interface Patterns {
  patterns: readonly string[];
  folder: string;
}

/** Which part of a change is to be reviewed. */
export interface Selection {
  only?: Patterns;
  exclude?: readonly Patterns[];
  /** Where runs are kept, if that is in the project. It is no part of a change. */
  store?: string;
}

/** Marks each difference that its name keeps out of the diff. */
export async function select(
  comparison: Comparison,
  { only, exclude = [], store }: Selection,
  repository: ScratchRepository,
): Promise<Difference[]> {
  const generated = await generatedMarks(comparison, repository);
  const match = (patterns: Patterns) => matching(patterns, comparison, repository);
  const wanted = only?.patterns.length ? await match(only) : undefined;
  const unwanted: Set<string>[] = [];
  for (const each of exclude) if (each.patterns.length > 0) unwanted.push(await match(each));

  function omissionOf({ path, omitted }: Difference): Omission | undefined {
    if (wanted?.has(path) === false || unwanted.some((paths) => paths.has(path))) return "excluded";
    // A patch need not hold the content of a lockfile.
    if (omitted && omitted !== "not-in-patch") return omitted;
    if (isLockfile(path) && generated.get(path) !== false) return "lockfile";
    return generated.get(path) ? "generated" : omitted;
  }
  return comparison.differences
    .filter(({ path }) => !store || !path.startsWith(`${store}/`))
    .map((each) => ({ ...each, omitted: omissionOf(each) }));
}

/** Git matches the patterns, against an index of the changed paths. */
async function matching(
  { patterns, folder }: Patterns,
  { differences, prefix }: Comparison,
  { cwd, env }: ScratchRepository,
): Promise<Set<string>> {
  const here = join(cwd, prefix, folder);
  await mkdir(here, { recursive: true });
  const matched = new Set<string>();
  const id = blobId(Buffer.alloc(0));

  // A path may be a file on one side and a folder on the other, which one index cannot hold.
  for (const side of ["before", "after"] as const) {
    const rows = differences.filter((each) => each[side]);
    const input = rows.map(({ path }) => `${FILE_MODE} ${id}\t${prefix}${path}\0`).join("");
    const own = { ...env, GIT_INDEX_FILE: join(env.GIT_DIR, side) };
    await git(cwd, ["update-index", "-z", "--index-info"], { env: own, input });
    const args = ["ls-files", "-z", "--full-name", "--", ...patterns];
    const { code, stdout, stderr } = await runGit(here, args, { env: own });
    if (code !== 0) {
      const reason = stderr.replace(/^fatal: | at '.*/g, "").trim();
      const next = "Give paths within the repository, or patterns such as '*.csv'.";
      throw new TribunalError("usage", `git cannot use a pattern: ${reason}.`, next);
    }
    for (const path of splitEntries(stdout)) matched.add(path.slice(prefix.length));
  }
  return matched;
}

/** What the base's `.gitattributes` say of each path, so that a change cannot mark itself. */
async function generatedMarks(
  { differences, prefix, readBase }: Comparison,
  { cwd, env }: ScratchRepository,
): Promise<Map<string, boolean>> {
  const paths = differences.map(({ path }) => prefix + path);
  const fromProject = (folder: string) => posix.relative(`/${prefix}`, `/${folder}/.gitattributes`);
  const files = await readBase([...foldersOf(paths)].map(fromProject));
  if (files.size === 0) return new Map();

  for (const [path, bytes] of files) {
    const file = join(cwd, prefix, path);
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, bytes);
  }
  const args = ["check-attr", "-z", "--stdin", "linguist-generated", "gitlab-generated"];
  const output = await git(cwd, args, { env, input: paths.join("\0"), maxOutputBytes: Infinity });
  const marks = new Map<string, boolean>();
  for (const [, path = "", value] of output.matchAll(/([^\0]+)\0[^\0]+\0([^\0]*)\0/g)) {
    if (value === "unspecified") continue;
    marks.set(path.slice(prefix.length), value === "set" || value === "true");
  }
  return marks;
}
