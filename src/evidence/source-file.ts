import { readFile, realpath, stat } from "node:fs/promises";
import { resolve } from "node:path";
import { systemCode } from "../system/error.ts";
import { formatBytes, limits } from "../system/limits.ts";
import { pathWithin } from "../system/paths.ts";
import { decodeText } from "../system/text-file.ts";
import { holdsSecrets } from "./secret-files.ts";
import type { SourceFile } from "./source.ts";

/** Why a file's text is not at hand. Each ends the sentence "It cannot be read, as …". */
export const WHY = {
  secret: "it holds secrets by convention",
  large: `it is over ${formatBytes(limits.fileBytes)}`,
  binary: "it is binary",
  special: "it is not a plain file",
  denied: "it could not be opened",
  outside: "it is a link that leaves the project",
  dangling: "it is a link to something that is not in the snapshot",
  notInPatch: "it is binary, and the patch does not hold its content",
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

/** Old source files come in UTF-16 and Latin-1 too, and a seat can quote from those. */
function decodeSourceFile(bytes: Buffer): SourceFile {
  const mark = bytes.subarray(0, 2).toString("hex");
  const wide = { fffe: "utf-16le", feff: "utf-16be" }[mark];
  const text = wide
    ? new TextDecoder(wide).decode(bytes)
    : (decodeText(bytes) ?? bytes.toString("latin1"));
  return text.includes("\0") ? { kind: "unreadable", why: WHY.binary } : { kind: "text", text };
}
