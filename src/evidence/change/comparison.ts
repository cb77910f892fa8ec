import { mkdir, rm } from "node:fs/promises";
import { limits, tooLarge } from "../../system/limits.ts";
import { type GitOptions, git, SUBMODULE_MODE, splitEntries } from "../git.ts";
import type { LeftOut } from "../project-files.ts";
import { holdsSecrets } from "../secret-files.ts";
import { WHY } from "../source-file.ts";
import type { ChangedFile } from "./change.ts";

/** Two states of a project, set up so that git can compare them without writing to it. */
export interface Comparison {
  cwd: string;
  gitDir: string;
  env: Record<string, string>;
  /** The arguments that name both states to `git diff`. */
  sides: string[];
  leftOut: LeftOut[];
}

export interface Blob {
  path: string;
  mode: string;
  id: string;
}

export interface Differences {
  diff: string;
  files: ChangedFile[];
  /** Changed files that are in neither `diff` nor `files`. */
  leftOut: LeftOut[];
}

const STATUSES: Record<string, ChangedFile["status"]> = { A: "added", D: "deleted", R: "renamed" };

/** The same diff, whatever the user's own settings for `git diff` are. */
const PLAIN = ["--find-renames", "--unified=3", "--src-prefix=a/", "--dst-prefix=b/"];

export async function describeDifferences(comparison: Comparison): Promise<Differences> {
  const { paths, secrets } = await pathsToShow(comparison);
  const diff = await runDiff(comparison, [...PLAIN, "--submodule=short"], paths, {
    maxOutputBytes: limits.diffBytes,
    overflow: tooLarge(
      "The diff",
      limits.diffBytes,
      "Review it in parts: stage some and pass --staged, or name a subfolder with --cwd.",
    ),
  });
  const files = (await listChanges(comparison, paths)).map(({ file }) => file);
  const leftOut = secrets.map((path) => ({ path, why: WHY.secret }));
  return { diff, files, leftOut: [...comparison.leftOut, ...leftOut] };
}

/** Writes the old text of each changed file. Returns its old path, by the new path and the old. */
export async function writeBefore(
  comparison: Comparison,
  folder: string,
): Promise<{ before: [string, string][]; added: string[] }> {
  const changes = await listChanges(comparison, (await pathsToShow(comparison)).paths);
  const old = changes.filter(
    ({ file, was }) => file.status !== "added" && was.mode !== SUBMODULE_MODE,
  );
  await writeBlobs(
    comparison.gitDir,
    old.map(({ was }) => was),
    folder,
  );
  return {
    before: old.flatMap(({ file, was }): [string, string][] => [
      [was.path, was.path],
      [file.path, was.path],
    ]),
    added: changes.filter(({ file }) => file.status === "added").map(({ file }) => file.path),
  };
}

/** Writes files as git stores them, byte for byte, through an index of their own. */
export async function writeBlobs(gitDir: string, blobs: Blob[], folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  if (blobs.length === 0) return;
  const env = { GIT_DIR: gitDir, GIT_WORK_TREE: folder, GIT_INDEX_FILE: `${folder}.index` };
  await addToIndex(folder, blobs, env);
  await git(folder, ["checkout-index", "--all", "--force"], { env });
  await rm(env.GIT_INDEX_FILE);
}

export async function addToIndex(
  cwd: string,
  blobs: Blob[],
  env: Record<string, string>,
): Promise<void> {
  const input = blobs.map(({ mode, id, path }) => `${mode} ${id}\t${path}\0`).join("");
  await git(cwd, ["update-index", "-z", "--index-info"], { env, input });
}

async function pathsToShow(comparison: Comparison) {
  const names = await runDiff(comparison, ["-z", "--name-only", "--no-renames"], []);
  const secrets = splitEntries(names).filter(holdsSecrets);
  return { secrets, paths: [".", ...secrets.map((path) => `:(exclude,literal)${path}`)] };
}

async function listChanges(comparison: Comparison, paths: string[]) {
  const flags = ["-z", "--raw", "--numstat", "--no-abbrev", "--find-renames"];
  const entries = splitEntries(await runDiff(comparison, flags, paths)).values();
  const next = () => entries.next().value ?? "";
  const changes: { file: Omit<ChangedFile, "binary">; was: Blob }[] = [];
  const binaries = new Set<string>();

  for (const entry of entries) {
    if (entry.startsWith(":")) {
      const [mode = "", , id = "", , letter = ""] = entry.slice(1).split(" ");
      const status = STATUSES[letter.charAt(0)] ?? "modified";
      const was = { path: next(), mode, id };
      const names = status === "renamed" ? { path: next(), before: was.path } : { path: was.path };
      changes.push({ file: { ...names, status }, was });
    } else {
      const { paths, binary } = readCounts(entry, next);
      if (binary) for (const path of paths) binaries.add(path);
    }
  }
  return changes.map(({ file, was }) => ({
    file: { ...file, binary: binaries.has(file.path) },
    was,
  }));
}

/** An entry of `--numstat -z`. For a rename it has no path, and the next two are the paths. */
function readCounts(entry: string, next: () => string) {
  const path = entry.replace(/^\S+\t\S+\t/, "");
  return { paths: path ? [path] : [next(), next()], binary: entry.startsWith("-") };
}

function runDiff(comparison: Comparison, flags: string[], paths: string[], options?: GitOptions) {
  const { cwd, env, sides } = comparison;
  // This hides files that were only touched. The index that it refreshes is a scratch one.
  const config = { "diff.autoRefreshIndex": "true" };
  const args = ["diff", "--relative", ...flags, ...sides, "--", ...paths];
  return git(cwd, args, { ...options, env, config });
}
