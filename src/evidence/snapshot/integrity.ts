import { readdirSync, readlinkSync, type Stats } from "node:fs";
import { join } from "node:path";
import { TribunalError } from "../../system/error.ts";
import { inspect } from "../../system/paths.ts";
import { hashOf, inBatches, linkText, readPlainFile, writeLink, writeReadOnly } from "./copy.ts";
import { foldersOf, openFolders, removeAll, sealFolders } from "./folders.ts";
import type { Entry, Manifest } from "./manifest.ts";

/**
 * The paths, as seats see them, that were edited, added or removed. No program can set a file's
 * time of last change back, so only what was touched after the snapshot was sealed is read.
 */
export async function findChanged(root: string, { entries, sealed }: Manifest): Promise<string[]> {
  const unseen = new Map(entries.map((entry) => [entry.alias, entry]));
  const folders = foldersOf(unseen.keys());
  const changed: string[] = [];
  const queue = inspect(root)?.isDirectory() ? [{ prefix: "", touched: false }] : [];

  for (const { prefix, touched } of queue) {
    await inBatches(readdirSync(join(root, prefix)), (name) => {
      const alias = prefix + name;
      const path = `${root}/${alias}`;
      const stats = inspect(path);
      const entry = unseen.get(alias);
      // A folder that was moved into place brings files whose own times are old.
      const isSuspect = touched || !stats || stats.ctimeMs >= sealed;
      unseen.delete(alias);

      if (stats?.isDirectory() && folders.has(alias))
        queue.push({ prefix: `${alias}/`, touched: isSuspect });
      else if (!entry || !stats || !matches(entry, path, stats, isSuspect)) changed.push(alias);
    });
  }
  return [...changed, ...unseen.keys()].sort();
}

function matches(entry: Entry, path: string, stats: Stats, isSuspect: boolean): boolean {
  if (entry.kind === "link") {
    const text = stats.isSymbolicLink() ? readlinkSync(path).replaceAll("\\", "/") : undefined;
    return text === linkText(entry.alias, entry.target.alias);
  }
  if (!stats.isFile() || stats.size !== entry.size) return false;
  return !isSuspect || readMatching(path, entry.hash) !== undefined;
}

/** Puts these paths back as the entries have them, and removes those that have no entry. */
export async function putBack(root: string, aliases: string[], entries: Entry[]): Promise<void> {
  const byAlias = new Map(entries.map((entry) => [entry.alias, entry]));
  const needed = foldersOf(byAlias.keys());
  const folders = foldersOf(aliases);
  await openFolders(root, folders);
  try {
    for (const alias of aliases) {
      const entry = byAlias.get(alias);
      const path = join(root, alias);
      const bytes = entry?.kind === "file" ? readOriginal(entry) : undefined;
      if (!needed.has(alias)) await removeAll(path);
      if (entry?.kind === "link") writeLink(root, alias, entry.target.alias);
      else if (entry && bytes) writeReadOnly(path, bytes, entry.executable);
    }
  } finally {
    sealFolders(root, folders);
  }
}

function readOriginal({ path, origin, hash }: Entry & { kind: "file" }): Buffer {
  const bytes = readMatching(origin, hash);
  if (bytes) return bytes;
  const problem = `${path} was changed in the snapshot, and its original has changed since too.`;
  throw new TribunalError("store", problem, "Start a new run.");
}

function readMatching(path: string, hash: string): Buffer | undefined {
  const bytes = readPlainFile(path);
  return bytes && hashOf(bytes) === hash ? Buffer.from(bytes) : undefined;
}
