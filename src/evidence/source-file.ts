import { readFile, realpath, stat } from "node:fs/promises";
import { resolve } from "node:path";
import { systemCode } from "../system/error.ts";
import { formatBytes, limits } from "../system/limits.ts";
import { pathWithin } from "../system/paths.ts";
import { holdsSecrets } from "./secret-files.ts";
import type { SourceFile } from "./source.ts";

/** Why a file's text is not at hand. Each ends the sentence "It cannot be read, as …". */
export const WHY = {
  secret: "it holds secrets by convention",
  large: `it is over ${formatBytes(limits.fileBytes)}`,
  binary: "it is binary, or in an encoding such as UTF-16",
  special: "it is not a plain file",
  denied: "it could not be opened",
  outside: "it is a link that leaves the project",
  dangling: "it is a link to something that is not in the snapshot",
  loaded: "it is a link through which a vendor CLI would take orders",
  absent: "it is ignored by git, or for another reason is not in the snapshot",
} as const;

/** Reads a file of a project. Neither a secret file nor anything outside `root` is opened. */
export async function readSourceFile(root: string, path: string): Promise<SourceFile> {
  if (pathWithin(root, resolve(root, path)) === undefined) return { kind: "out-of-bounds" };
  try {
    const [realRoot, file] = await Promise.all([realpath(root), realpath(resolve(root, path))]);
    const target = pathWithin(realRoot, file);
    if (target === undefined) return { kind: "out-of-bounds" };
    if (holdsSecrets(path) || holdsSecrets(target)) {
      return { kind: "unreadable", why: WHY.secret };
    }

    const stats = await stat(file);
    if (!stats.isFile()) return { kind: "unreadable", why: WHY.special };
    if (stats.size > limits.fileBytes) return { kind: "unreadable", why: WHY.large };
    return decodeSourceFile(await readFile(file));
  } catch (error) {
    if (systemCode(error)) return { kind: "unreadable", why: WHY.denied };
    throw error;
  }
}

export function decodeSourceFile(bytes: Buffer): SourceFile {
  if (!isText(bytes)) return { kind: "unreadable", why: WHY.binary };
  return { kind: "text", text: textOf(bytes) };
}

/** The one text of a file, for the diff, the tools and the checker. What is not UTF-8 is U+FFFD. */
export function textOf(bytes: Buffer): string {
  // Many tools stop reading at a NUL.
  return new TextDecoder().decode(bytes).replaceAll("\0", "\uFFFD");
}

/** A stray NUL does not make a file binary. Of random bytes, one in nine is a control code. */
export function isText(bytes: Buffer): boolean {
  if (!bytes.includes(0)) return true;
  let controls = 0;
  for (const byte of bytes) if (byte < 9 || (byte > 13 && byte < 32)) controls += 1;
  return controls * 16 <= bytes.length;
}
