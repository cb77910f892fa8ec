import { createHash } from "node:crypto";
import { createReadStream, readFileSync, readlinkSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { systemCode } from "../../system/error.ts";
import { limits } from "../../system/limits.ts";
import { inspect } from "../../system/paths.ts";
import {
  blobSizes,
  EXECUTABLE_MODE,
  FILE_MODE,
  LINK_MODE,
  readBlobStart,
  readBlobs,
} from "../git-objects.ts";
import type { ProjectFile } from "../project-files.ts";

/** One side of a file. Its bytes are in `file` if it has one, and else in `repository`. */
export interface Version {
  mode: string;
  /** Git's id of the content. Empty if the content cannot be had. */
  id: string;
  file?: string;
  repository?: string;
  untracked?: boolean;
}

/** A tree: its files by path. */
export type Listing = Map<string, Version>;

export interface Content {
  size: number;
  /** Of a file that is over the limit, only the start. */
  bytes: Buffer;
}

const BATCH_BYTES = 32 * 1024 * 1024;
const START_BYTES = 8000;

export function blobId(bytes: Uint8Array, algorithm = "sha1"): string {
  return createHash(algorithm).update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
}

/** Files that no repository knows. */
export function listFiles(files: readonly ProjectFile[]): Listing {
  const listing: Listing = new Map();
  for (const { path, origin: file, kind, executable } of files) {
    if (kind === "unreadable") continue;
    const id = blobId(kind === "link" ? readlinkSync(file, "buffer") : readFileSync(file));
    const mode = kind === "link" ? LINK_MODE : executable ? EXECUTABLE_MODE : FILE_MODE;
    listing.set(path, { mode, id, file });
  }
  return listing;
}

/** The size of each version that can be had. */
export async function measure(versions: readonly Version[]): Promise<Map<Version, number>> {
  const sizes = new Map<Version, number>();
  for (const [repository, group] of byRepository(versions)) {
    const stored = repository ? await blobSizes(repository, idsOf(group)) : undefined;
    for (const version of group) {
      const size = version.file ? inspect(version.file)?.size : stored?.get(version.id);
      if (size !== undefined) sizes.set(version, size);
    }
  }
  return sizes;
}

/** Reads measured versions, with only a few in memory at a time. Unreadable ones are left out. */
export async function* readVersions(
  sizes: ReadonlyMap<Version, number>,
): AsyncGenerator<[Version, Content]> {
  const sizeOf = (version: Version) => sizes.get(version) ?? 0;
  for (const [repository, group] of byRepository([...sizes.keys()])) {
    for (const batch of batches(group, sizeOf)) {
      const small = batch.filter((version) => sizeOf(version) <= limits.fileBytes);
      const blobs = repository ? await readBlobs(repository, idsOf(small)) : undefined;
      for (const version of batch) {
        const size = sizeOf(version);
        const bytes = repository
          ? (blobs?.get(version.id) ?? (await readBlobStart(repository, version.id, START_BYTES)))
          : await readFromDisk(version, size);
        if (bytes) yield [version, { size, bytes }];
      }
    }
  }
}

/** For small files, calls that block are several times faster than those that do not. */
async function readFromDisk({ file = "", id }: Version, size: number) {
  try {
    if (inspect(file)?.isSymbolicLink()) return readlinkSync(file, "buffer");
    if (size > limits.fileBytes) return await buffer(createReadStream(file, { end: START_BYTES }));
    return asGitStores(readFileSync(file), id);
  } catch (error) {
    if (systemCode(error)) return undefined;
    throw error;
  }
}

/** Git may store with LF what is on disk with CRLF. The id tells whether it does. */
function asGitStores(bytes: Buffer, id: string): Buffer {
  if (!bytes.includes("\r\n")) return bytes;
  const unix = Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1");
  return blobId(unix, id.length > 40 ? "sha256" : "sha1") === id ? unix : bytes;
}

/** Those on disk come under no repository. */
function byRepository(versions: readonly Version[]): Map<string | undefined, Version[]> {
  const groups = new Map<string | undefined, Version[]>();
  for (const version of versions.filter(({ id }) => id)) {
    const key = version.file ? undefined : version.repository;
    const group = groups.get(key) ?? [];
    group.push(version);
    groups.set(key, group);
  }
  return groups;
}

function* batches(versions: readonly Version[], sizeOf: (version: Version) => number) {
  let batch: Version[] = [];
  let bytes = 0;
  for (const version of versions) {
    batch.push(version);
    bytes += sizeOf(version);
    if (bytes < BATCH_BYTES) continue;
    yield batch;
    [batch, bytes] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

function idsOf(versions: readonly Version[]): string[] {
  return versions.map(({ id }) => id);
}
