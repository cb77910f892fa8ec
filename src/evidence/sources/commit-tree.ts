import { realpath } from "node:fs/promises";
import { posix, resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import { TribunalError } from "../../system/error.ts";
import { limits } from "../../system/limits.ts";
import { findCommit, git, SUBMODULE_MODE, splitEntries } from "../git.ts";
import { LINK_MODE, readBlobs } from "../git-objects.ts";
import { tooManyFiles } from "../project-files.ts";
import { holdsSecrets } from "../secret-files.ts";
import type { Source, SourceFile } from "../source.ts";
import { decodeSourceFile, WHY } from "../source-file.ts";

interface Entry {
  mode: string;
  id: string;
  size: number;
}

const MOST_LINKS_IN_A_ROW = 8;

/** The files under `cwd` as they were in a commit. Nothing is checked out. */
export async function commitTree(cwd: string, ref: string): Promise<Source> {
  const root = resolve(cwd);
  const { id: commit, stderr } = await findCommit(root, ref);
  if (!commit) {
    const next = "Name a branch, tag or commit of a git repository.";
    const problem = `There is no commit "${ref}" in ${root}. ${stderr}`.trim();
    throw new TribunalError("input", problem, next);
  }
  const entries = await listEntries(root, commit);
  const submodules = [...entries].filter(([, { mode }]) => mode === SUBMODULE_MODE);
  const readBlob = blobReader(root);

  async function read(path: string, links = 0): Promise<SourceFile> {
    const entry = entries.get(path);
    if (!entry || entry.mode === SUBMODULE_MODE || links > MOST_LINKS_IN_A_ROW) {
      return { kind: "unreadable", why: WHY.special };
    }
    if (holdsSecrets(path)) return { kind: "unreadable", why: WHY.secret };
    if (entry.size > limits.fileBytes) return { kind: "unreadable", why: WHY.large };

    const bytes = await readBlob(entry.id);
    if (bytes === undefined) return { kind: "unreadable", why: WHY.denied };
    if (entry.mode !== LINK_MODE) return decodeSourceFile(bytes);

    const text = bytes.toString();
    const target = posix.join(posix.dirname(path), text);
    const leaves = posix.isAbsolute(text) || `${target}/`.startsWith("../");
    return leaves ? { kind: "out-of-bounds" } : read(target, links + 1);
  }

  return {
    roots: [root, await realpath(root)],
    paths: [...entries.keys()],
    read,
    leftOut: async (path) =>
      submodules.some(([folder]) => path.startsWith(`${folder}/`))
        ? "it is in a submodule"
        : undefined,
  };
}

async function listEntries(root: string, commit: string): Promise<Map<string, Entry>> {
  const listing = await git(root, ["ls-tree", "-r", "-z", "--long", commit], {
    maxOutputBytes: limits.snapshotFiles * 512,
    overflow: tooManyFiles(root),
  });
  const rows = splitEntries(listing);
  if (rows.length > limits.snapshotFiles) throw tooManyFiles(root);

  return new Map(
    rows.map((row) => {
      const tab = row.indexOf("\t");
      const [mode = "", , id = "", size] = row.slice(0, tab).split(/ +/);
      return [row.slice(tab + 1), { mode, id, size: Number(size) }];
    }),
  );
}

/** Blobs that are asked for at the same moment share one git process. */
function blobReader(root: string): (id: string) => Promise<Buffer | undefined> {
  let batch: { ids: Set<string>; blobs: Promise<Map<string, Buffer>> } | undefined;

  async function readSoon(ids: Set<string>): Promise<Map<string, Buffer>> {
    await setImmediate();
    batch = undefined;
    return readBlobs(root, [...ids]);
  }

  return async (id) => {
    const ids = batch?.ids ?? new Set<string>();
    batch ??= { ids, blobs: readSoon(ids) };
    ids.add(id);
    return (await batch.blobs).get(id);
  };
}
