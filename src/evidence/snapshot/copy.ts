import { hash } from "node:crypto";
import { closeSync, constants, openSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import { setImmediate } from "node:timers/promises";
import { systemCode } from "../../system/error.ts";

/** How many files are handled between two looks at signals and timers. */
const BATCH = 500;

/** For small files, calls that block are several times faster than those that do not. */
export async function inBatches<T>(items: Iterable<T>, handle: (item: T) => void): Promise<void> {
  let count = 0;
  for (const item of items) {
    handle(item);
    if (++count % BATCH === 0) await setImmediate();
  }
}

/** Nothing, if it cannot be read. A link or a pipe may have taken its place since it was listed. */
export function readPlainFile(path: string): Buffer | undefined {
  let file: number | undefined;
  try {
    file = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    return readFileSync(file);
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
