import {
  chmodSync,
  constants,
  copyFileSync,
  readdirSync,
  readlinkSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { isAbsolute, join } from "node:path";
import { inspect } from "../../system/paths.ts";
import { inBatches, linkText } from "../snapshot/copy.ts";
import { foldersOf, openFolders, removeAll } from "../snapshot/folders.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";

type Content =
  | { kind: "copy"; from: string; executable: boolean }
  | { kind: "text"; text: Buffer | string; executable: boolean }
  | { kind: "link"; target: string };

/** Files that are yet to be written, by their real paths. */
export type Files = Map<string, Content>;

/** The project as one large part that all runs share, and a small one for each side of a change. */
export interface Sides {
  common: Files;
  change: Files;
  base?: Files;
}

export function sidesOf({ root, entries, leftOut, before }: Snapshot): Sides {
  const touched = new Set(before?.touched);
  const [common, change]: [Files, Files] = [new Map(), new Map()];
  for (const entry of entries) {
    (touched.has(entry.path) ? change : common).set(
      entry.path,
      entry.kind === "link"
        ? { kind: "link", target: linkText(entry.path, entry.target.path) }
        : { kind: "copy", from: join(root, entry.alias), executable: entry.executable },
    );
  }
  const base = before && new Map(filesIn(before.folder));
  // A file that the snapshot could not hold would seem to have been deleted by the change.
  for (const { path } of leftOut) base?.delete(path);
  return { common, change, base };
}

function* filesIn(folder: string, prefix = ""): Generator<[string, Content]> {
  for (const name of inspect(folder) ? readdirSync(folder) : []) {
    const [from, path] = [join(folder, name), prefix + name];
    const stats = inspect(from);
    if (stats?.isDirectory()) yield* filesIn(from, `${path}/`);
    else if (stats?.isSymbolicLink()) yield [path, { kind: "link", target: readlinkSync(from) }];
    else if (stats) yield [path, { kind: "copy", from, executable: (stats.mode & 0o100) !== 0 }];
  }
}

/** Writes them over whatever is in their way. No link is followed. */
export async function overwrite(root: string, files: Files): Promise<void> {
  await openFolders(root, foldersOf(files.keys()));
  for (const [path, content] of files) {
    if (inspect(join(root, path))) await removeAll(join(root, path));
    write(join(root, path), content);
  }
}

/** Writes them where nothing is yet. */
export async function writeAll(root: string, files: Files): Promise<void> {
  await openFolders(root, foldersOf(files.keys()));
  await inBatches(files, ([path, content]) => write(join(root, path), content));
}

function write(path: string, content: Content): void {
  if (content.kind === "link") {
    symlinkSync(content.target, path, isAbsolute(content.target) ? "junction" : undefined);
    return;
  }
  if (content.kind === "text") writeFileSync(path, content.text);
  else copyFileSync(content.from, path, constants.COPYFILE_FICLONE);
  chmodSync(path, content.executable ? 0o755 : 0o644);
}
