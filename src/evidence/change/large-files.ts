import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { inspect } from "../../system/paths.ts";
import { blobSizes, readBlobs } from "../git-objects.ts";

const POINTER = /^version https:\/\/git-lfs\S+\noid sha256:(\w{64})\nsize (\d+)\n$/;
const POINTER_BYTES = 200;

/**
 * The entries that Git LFS stores as a pointer to just what is on disk. No filter is ever run, so git
 * takes such a file for changed once it is touched, and right after a checkout.
 */
export async function findUnchangedLarge<Entry extends { path: string; id: string }>(
  repository: string,
  entries: readonly Entry[],
): Promise<Entry[]> {
  if (entries.length === 0) return [];
  const ids = entries.map(({ id }) => id);
  const sizes = await blobSizes(repository, ids);
  const small = ids.filter((id) => (sizes.get(id) ?? Infinity) <= POINTER_BYTES);
  const blobs = small.length > 0 ? await readBlobs(repository, small) : undefined;

  const unchanged: Entry[] = [];
  for (const entry of entries) {
    const [, oid, size] = POINTER.exec(String(blobs?.get(entry.id))) ?? [];
    const file = join(repository, entry.path);
    const stats = oid ? inspect(file) : undefined;
    if (!stats?.isFile() || stats.size !== Number(size)) continue;
    const hash = createHash("sha256");
    await pipeline(createReadStream(file), hash);
    if (hash.digest("hex") === oid) unchanged.push(entry);
  }
  return unchanged;
}
