import { git, splitEntries } from "./git.ts";

export interface TreeEntry {
  path: string;
  mode: string;
  id: string;
}

export const LINK_MODE = "120000";
export const EXECUTABLE_MODE = "100755";
export const FILE_MODE = "100644";

/** What a commit holds under `cwd`, by paths from there. */
export async function listTree(cwd: string, commit: string): Promise<TreeEntry[]> {
  const listing = await git(cwd, ["ls-tree", "-r", "-z", commit], { maxOutputBytes: Infinity });
  return splitEntries(listing).map((row) => {
    const tab = row.indexOf("\t");
    const [mode = "", , id = ""] = row.slice(0, tab).split(" ");
    return { path: row.slice(tab + 1), mode, id };
  });
}

/** The size of each blob that the repository has, by id. */
export async function blobSizes(cwd: string, ids: readonly string[]): Promise<Map<string, number>> {
  const options = { input: lines(ids), maxOutputBytes: Infinity };
  const output = await git(cwd, ["cat-file", "--batch-check", "--buffer"], options);
  const rows = [...output.matchAll(/^(\w+) blob (\d+)$/gm)];
  return new Map(rows.map(([, id = "", size]) => [id, Number(size)]));
}

/** The bytes of each blob that the repository has. A name is an id, or `COMMIT:PATH`. */
export async function readBlobs(cwd: string, names: readonly string[]) {
  const args = ["cat-file", "--batch", "--buffer", "--follow-symlinks"];
  const asked = names.filter((name) => !name.includes("\n"));
  const options = { input: lines(asked), encoding: "latin1", maxOutputBytes: Infinity } as const;
  const output = await git(cwd, args, options);
  const blobs = new Map<string, Buffer>();

  let at = 0;
  for (const name of asked) {
    const start = output.indexOf("\n", at) + 1;
    const [, kind, size] = /(\w+) (\d+)\n$/.exec(output.slice(at, start)) ?? [];
    at = size === undefined ? start : start + Number(size) + 1;
    if (kind === "blob") blobs.set(name, Buffer.from(output.slice(start, at - 1), "latin1"));
  }
  return blobs;
}

export async function readBlobStart(cwd: string, id: string, bytes: number): Promise<Buffer> {
  const options = { encoding: "latin1", maxOutputBytes: bytes, overflow: "cut" } as const;
  return Buffer.from(await git(cwd, ["cat-file", "blob", id], options), "latin1");
}

function lines(names: readonly string[]): string {
  return names.map((name) => `${name}\n`).join("");
}
