import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { TribunalError } from "../../system/error.ts";
import { inspect } from "../../system/paths.ts";
import { findCommit, git, SUBMODULE_MODE, splitEntries } from "../git.ts";
import { FILE_MODE, listTree } from "../git-objects.ts";
import { holdsHome, listProjectFiles, NEVER_A_FILE } from "../project-files.ts";
import { findUnchangedLarge } from "./large-files.ts";
import type { Listing, Version } from "./version.ts";

type Env = Record<string, string>;

/**
 * The files of a commit. A submodule has an entry of its own, and where its commit is at hand, that
 * entry has a `repository` and its files are listed too. The same holds for the other listings.
 */
export async function listCommit(repository: string, commit: string): Promise<Listing> {
  const entries = await listTree(repository, commit);
  const listing = listingOf(entries.map(({ path, ...entry }) => [path, { ...entry, repository }]));
  return withSubmodules(repository, listing, listIfThere);
}

/** What is staged. An entry has a `file` where the disk has the same. */
export async function listStaged(repository: string, env: Env): Promise<Listing> {
  const { entries, edits } = await readIndex(repository, env);
  if (entries.some(({ tag }) => tag === "M")) {
    const next = "Resolve them and stage the result, or leave out --staged.";
    throw new TribunalError("input", "The index has unresolved merge conflicts.", next);
  }
  // `git add --intent-to-add` makes an entry, and stages nothing.
  const staged = entries.filter(({ path }) => edits.get(path) !== "A");
  const listing = listingOf(
    staged.map(({ path, mode, id, tag }) => {
      const isOnDisk = tag === "H" && !edits.has(path);
      return [
        path,
        { mode, id, ...(isOnDisk ? { file: join(repository, path) } : { repository }) },
      ];
    }),
  );
  return withSubmodules(repository, listing, listIfThere);
}

/** What `git add --all` would stage, had git not been told to overlook some files. */
export async function listDisk(
  repository: string,
  scratch: string,
  env: Env = {},
): Promise<Listing> {
  const { entries, edits } = await readIndex(repository, env);
  const listing: Listing = new Map();
  const untracked = holdsHome(repository) ? [] : await listUntracked(repository, env);
  const suspects = new Set(untracked);

  for (const { path, mode, id, tag } of entries) {
    const file = join(repository, path);
    const isSparse = tag.toUpperCase() === "S" && !inspect(file);
    if (isSparse) listing.set(path, { mode, id, repository });
    else if (edits.get(path) === "D") continue;
    else if (mode === SUBMODULE_MODE && inspect(file)?.isDirectory())
      listing.set(path, { mode, id });
    // Under any other tag than H, git has not looked at the file.
    else if (tag === "H" && !edits.has(path)) listing.set(path, { mode, id, file });
    else suspects.add(path);
  }

  const known = entries.filter(({ path }) => suspects.has(path));
  const hashed = await hashFiles(repository, [...suspects], known, scratch);
  const edited = known.filter(({ path, id }) => hashed.has(path) && hashed.get(path)?.id !== id);
  for (const { path, id } of await findUnchangedLarge(repository, edited)) {
    Object.assign(hashed.get(path) ?? {}, { id });
  }
  for (const path of untracked) Object.assign(hashed.get(path) ?? {}, { untracked: true });
  return withSubmodules(repository, listingOf([...listing, ...hashed]), async (folder) => {
    const { id } = await findCommit(folder, "HEAD");
    return id ? { id, files: await listDisk(folder, scratch) } : undefined;
  });
}

type IndexEntry = Awaited<ReturnType<typeof listIndex>>[number];

/** The index, and git's letter for each entry that may differ from the disk. */
async function readIndex(cwd: string, env: Env) {
  const args = ["diff-files", "-z", "--name-status", "--relative"];
  const [entries, output] = await Promise.all([
    listIndex(cwd, env),
    git(cwd, args, { env, maxOutputBytes: Infinity }),
  ]);
  const rows = [...output.matchAll(/(\w)\0([^\0]+)\0/g)];
  return { entries, edits: new Map(rows.map(([, letter, path]) => [path, letter])) };
}

async function listIndex(cwd: string, env: Env) {
  const args = ["ls-files", "-z", "--stage", "-v"];
  return splitEntries(await git(cwd, args, { env, maxOutputBytes: Infinity })).map((row) => {
    const [tag = "", mode = "", id = ""] = row.split(" ", 3);
    return { path: row.slice(row.indexOf("\t") + 1), tag, mode, id };
  });
}

/** Has git work out modes and ids by its own settings, in an index of ours. It stores nothing. */
async function hashFiles(cwd: string, paths: string[], known: IndexEntry[], scratch: string) {
  const isPlain = (path: string) => {
    const stats = inspect(join(cwd, path));
    return stats?.isFile() || stats?.isSymbolicLink();
  };
  const plain = new Set(paths.filter((path) => !NEVER_A_FILE.test(path) && isPlain(path)));
  // A name that is not UTF-8 cannot be opened.
  const unreadable = paths.filter((path) => !plain.has(path) && path.includes("\uFFFD"));
  const listing: Listing = new Map(unreadable.map((path) => [path, { mode: FILE_MODE, id: "" }]));
  if (plain.size === 0) return listing;

  const env = { GIT_INDEX_FILE: join(scratch, `index-${randomUUID()}`) };
  const config = { "core.sparseCheckout": "false", "core.safecrlf": "false" };
  const update = (flags: string[], rows: string[]) =>
    git(cwd, ["update-index", "-z", ...flags], { env, config, input: `${rows.join("\0")}\0` });

  // Whether git converts line ends, and what it does with modes, depends on the old entry.
  const old = known.filter(({ path }) => plain.has(path));
  if (old.length > 0) {
    const prefix = (await git(cwd, ["rev-parse", "--show-prefix"])).replace(/\n$/, "");
    await update(
      ["--index-info"],
      old.map(({ mode, id, path }) => `${mode} ${id}\t${prefix}${path}`),
    );
  }
  await update(["--info-only", "--add", "--replace", "--stdin"], [...plain]);
  for (const { path, mode, id } of await listIndex(cwd, env)) {
    listing.set(path, { mode, id, file: join(cwd, path) });
  }
  return listing;
}

async function listUntracked(cwd: string, env: Env): Promise<string[]> {
  const args = ["ls-files", "-z", "--others", "--exclude-standard"];
  const paths: string[][] = [];
  for (const name of splitEntries(await git(cwd, args, { env, maxOutputBytes: Infinity }))) {
    const inner = name.endsWith("/") ? await listProjectFiles(join(cwd, name)) : [""];
    paths.push(inner.map((path) => name + path));
  }
  return paths.flat();
}

async function listIfThere(folder: string, commit: string) {
  const { id } = await findCommit(folder, commit);
  return id ? { id, files: await listCommit(folder, id) } : undefined;
}

async function withSubmodules(
  repository: string,
  listing: Listing,
  open: typeof listIfThere,
): Promise<Listing> {
  for (const [path, { mode, id }] of [...listing]) {
    if (mode !== SUBMODULE_MODE) continue;
    const folder = join(repository, path);
    const isCheckedOut = inspect(folder)?.isDirectory() && inspect(join(folder, ".git"));
    const inner = isCheckedOut ? await open(folder, id) : undefined;
    listing.set(path, inner ? { mode, id: inner.id, repository: folder } : { mode, id });
    for (const [name, version] of inner?.files ?? []) listing.set(`${path}/${name}`, version);
  }
  return listing;
}

function listingOf(entries: [string, Version][]): Listing {
  const listing: Listing = new Map();
  for (const [path, version] of entries.filter(([path]) => !NEVER_A_FILE.test(path))) {
    // Two names that are not UTF-8 may read the same, and neither must hide the other.
    listing.set(listing.has(path) ? `${path}\uFFFD${version.id.slice(0, 8)}` : path, version);
  }
  return listing;
}
