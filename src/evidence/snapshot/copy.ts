import { hash } from "node:crypto";
import {
  closeSync,
  constants,
  mkdirSync,
  openSync,
  readSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, posix } from "node:path";
import { setImmediate } from "node:timers/promises";
import { systemCode } from "../../system/error.ts";
import { limits } from "../../system/limits.ts";

/** How many files are handled between two looks at signals and timers. */
const BATCH = 200;

export interface CopyJob {
  from: string;
  to: string;
  executable: boolean;
}

export interface Copied {
  job: number;
  size: number;
  hash: string;
}

/** Threads share `taken`, which counts the jobs that any of them has started. */
export interface CopyQueue {
  jobs: CopyJob[];
  taken: Int32Array;
}

/** Takes batches until none is left. A job whose original cannot be read gives no result. */
export async function copyFromQueue({ jobs, taken }: CopyQueue): Promise<Copied[]> {
  const copied: Copied[] = [];
  for (;;) {
    const start = Atomics.add(taken, 0, BATCH);
    if (start >= jobs.length) return copied;
    let made: string | undefined;

    for (const [offset, { from, to, executable }] of jobs.slice(start, start + BATCH).entries()) {
      const bytes = readPlainFile(from);
      if (!bytes) continue;
      const folder = dirname(to);
      if (folder !== made) mkdirSync(folder, { recursive: true });
      made = folder;
      writeReadOnly(to, bytes, executable);
      copied.push({ job: start + offset, size: bytes.length, hash: hashOf(bytes) });
    }
    await setImmediate();
  }
}

/** For small files, calls that block are several times faster than those that do not. */
export async function inBatches<T>(items: Iterable<T>, handle: (item: T) => void): Promise<void> {
  let count = 0;
  for (const item of items) {
    handle(item);
    if (++count % BATCH === 0) await setImmediate();
  }
}

/** One buffer serves every read. Only the part that is used takes memory. */
const scratch = Buffer.allocUnsafeSlow(limits.fileBytes + 1);

/**
 * A file's bytes, good until the next call. Nothing if it cannot be read, as when a link or a far
 * larger file has taken its place since it was listed.
 */
export function readPlainFile(path: string): Buffer | undefined {
  let file: number | undefined;
  try {
    file = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    for (let size = 0; size < scratch.length; ) {
      const count = readSync(file, scratch, size, scratch.length - size, null);
      if (count === 0) return scratch.subarray(0, size);
      size += count;
    }
    return undefined;
  } catch (error) {
    if (systemCode(error)) return undefined;
    throw error;
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

export function hashOf(bytes: Buffer): string {
  return hash("sha256", bytes, "base64");
}

export function writeReadOnly(path: string, bytes: Buffer, executable: boolean): void {
  writeFileSync(path, bytes, { flag: "wx", mode: executable ? 0o555 : 0o444 });
}

/** What a link at `path` says to reach `target`. Both are from the same root. */
export function linkText(path: string, target: string): string {
  return posix.relative(posix.dirname(`/${path}`), `/${target}`) || ".";
}

export function writeLink(root: string, path: string, target: string): void {
  symlinkSync(linkText(path, target), join(root, path));
}
