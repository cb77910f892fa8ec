import { isUtf8 } from "node:buffer";
import { join, posix } from "node:path";
import { formatPatch, structuredPatch } from "diff";
import type { Edit } from "../../ledger/check.ts";
import { inspect } from "../../system/paths.ts";
import { resolvePath } from "../citations/resolve-path.ts";
import { runGit } from "../git.ts";
import { NEVER_A_FILE } from "../project-files.ts";
import { avoidMasks } from "../secrets/patch.ts";
import { EXTRAS } from "../snapshot/alias.ts";
import { readPlainFile } from "../snapshot/copy.ts";
import { foldersOf } from "../snapshot/folders.ts";
import type { FileEntry } from "../snapshot/manifest.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import type { Files } from "./files.ts";

type Fixed = { applies: false; why: string } | { applies: true; patch: string; files: Files };

/** The files as a fix's edits leave them, one after another, and its patch. Nothing is written. */
export async function applyEdits(
  snapshot: Snapshot,
  project: string,
  edits: readonly Edit[],
): Promise<Fixed> {
  const refuse = (why: string) => ({ applies: false, why }) as const;
  const texts = new Map<string, { before?: string; after: string; executable: boolean }>();

  for (const edit of edits) {
    const path = posix.normalize(edit.path);
    if (edit.find === "" && isFree(path, snapshot, project, [...texts.keys()])) {
      texts.set(path, { after: edit.replace, executable: false });
      continue;
    }
    const file = fileAt(snapshot, edit.path);
    if (!file) return refuse(`${edit.path} names no single file of the project.`);
    const bytes = readPlainFile(join(snapshot.root, file.alias));
    if (!bytes || !isUtf8(bytes) || bytes.includes(0)) {
      return refuse(`${file.path} is not UTF-8 text, so no patch is made for it.`);
    }
    const before = bytes.toString();
    const edited = replaceOnce(texts.get(file.path)?.after ?? before, edit);
    if ("matches" in edited) {
      const where = edited.matches === "none" ? "is not" : "is more than once";
      return refuse(`The text to replace ${where} in ${file.path}.`);
    }
    texts.set(file.path, { before, after: edited.text, executable: file.executable });
  }

  const changed = [...texts].filter(([, { before, after }]) => before !== after);
  if (changed.length === 0) return refuse("Its edits change nothing.");

  // In a subfolder too, `git apply` reads paths from the top, and skips in silence any others.
  const prefix = (await runGit(project, ["rev-parse", "--show-prefix"])).stdout.replace(/\n$/, "");
  const files: Files = new Map();
  let patch = "";
  for (const [path, { before, after, executable }] of changed) {
    files.set(path, { kind: "text", text: after, executable });
    const isCreate = before === undefined;
    const [old, made] = [isCreate ? "/dev/null" : `a/${prefix}${path}`, `b/${prefix}${path}`];
    const whole = structuredPatch(old, made, before ?? "", after, undefined, undefined, {
      context: 3,
    });
    const hunks = whole.hunks.flatMap(avoidMasks);
    patch += formatPatch({ ...whole, hunks, isGit: true, isCreate });
  }
  return { applies: true, patch, files };
}

/** Whether a file can be made there: inside the project, in no other's place, and through no link. */
function isFree(path: string, { entries }: Snapshot, project: string, made: string[]): boolean {
  if (NEVER_A_FILE.test(path) || /[\\:\p{Cc}]/u.test(path) || path.startsWith(`${EXTRAS}/`)) {
    return false;
  }
  const folders = foldersOf([path]);
  const isInTheWay = (other: string) => folders.has(other) || `${other}/`.startsWith(`${path}/`);
  return (
    ![...entries.map((entry) => entry.path), ...made].some(isInTheWay) &&
    !inspect(join(project, path)) &&
    [...folders].slice(1).every((folder) => inspect(join(project, folder))?.isDirectory() ?? true)
  );
}

function fileAt({ source, entries }: Snapshot, cited: string): FileEntry | undefined {
  const found = resolvePath(source, cited);
  if (found.kind !== "found" || found.paths.length > 1) return undefined;
  const at = (wanted?: string) => entries.find(({ path }) => path === wanted);
  const entry = at(found.paths[0]);
  const file = entry?.kind === "link" ? at(entry.target.path) : entry;
  return file?.kind === "file" && !file.alias.startsWith(`${EXTRAS}/`) ? file : undefined;
}

/** Seats do not see line endings, so either kind matches, and the file's own kind is written. */
function replaceOnce(text: string, edit: Edit): { text: string } | { matches: "none" | "many" } {
  const plain = (words: string) => words.replaceAll("\r\n", "\n");
  const [whole, find] = [plain(text), plain(edit.find)];
  const at = whole.indexOf(find);
  if (at < 0) return { matches: "none" };
  if (whole.lastIndexOf(find) !== at) return { matches: "many" };

  const advance = (from: number, count: number) => {
    let index = from;
    for (let step = 0; step < count; step++) index += text.startsWith("\r\n", index) ? 2 : 1;
    return index;
  };
  const start = advance(0, at);
  const ending = (/\r?\n/.exec(text.slice(start)) ?? /\r?\n/.exec(text))?.[0] ?? "\n";
  const replacement = plain(edit.replace).replaceAll("\n", ending);
  return { text: text.slice(0, start) + replacement + text.slice(advance(start, find.length)) };
}
