import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { TribunalError } from "../../system/error.ts";
import { limits, tooLarge } from "../../system/limits.ts";
import { runGit } from "../git.ts";
import { type Masking, maskSecrets } from "../secrets.ts";
import { aliasOf, EXTRAS } from "./alias.ts";
import { hashOf } from "./copy.ts";
import { type FileEntry, layout } from "./manifest.ts";

const HISTORY_COMMITS = 30;

/** The latest commits that touched the project, or nothing where there are none. */
export async function readHistory(project: string, tip = "HEAD"): Promise<Record<string, string>> {
  const format = "--format=%h %as %an%n%w(0,4,4)%B";
  const { code, stdout } = await runGit(project, [
    "log",
    `-${HISTORY_COMMITS}`,
    format,
    tip,
    "--",
    ".",
  ]);
  return code === 0 && stdout ? { "history.txt": stdout } : {};
}

/** Masks each text and keeps it as an original, from which it is copied as any file is. */
export async function keepExtras(extras: Record<string, string>, folder: string, masking: Masking) {
  const kept: FileEntry[] = [];

  for (const [name, given] of Object.entries(extras)) {
    const path = extraPath(name);
    const { text } = await maskSecrets(given, path, masking);
    const bytes = Buffer.from(text);
    if (bytes.length > limits.fileBytes) throw tooLarge(name, limits.fileBytes, "Shorten it.");
    const hash = hashOf(bytes);
    const origin = keepOriginal(folder, bytes);
    const size = bytes.length;
    kept.push({ kind: "file", path, alias: aliasOf(path), origin, size, executable: false, hash });
  }
  return kept;
}

/** Keeps what the project does not have on disk, to copy and restore from. Returns its path. */
export function keepOriginal(folder: string, bytes: Buffer): string {
  const { originals } = layout(folder);
  mkdirSync(originals, { recursive: true });
  const origin = join(originals, Buffer.from(hashOf(bytes), "base64").toString("hex"));
  writeFileSync(origin, bytes);
  return origin;
}

/** Names come from users' flags and files, and must not lead out of the folder. */
export function extraPath(name: string): string {
  if (/(^|\/)(\.\.?|\.git|)(\/|$)|[\\\p{Cc}]/iu.test(name)) {
    const problem = `${JSON.stringify(name)} cannot be the name of a file in the snapshot.`;
    throw new TribunalError("input", problem, "Use a plain name, of letters, digits and dashes.");
  }
  return `${EXTRAS}/${name}`;
}
