import { chmodSync, mkdirSync, readdirSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join, posix } from "node:path";
import { inspect } from "../../system/paths.ts";

/** Every folder on the way to these paths, "." first and parents before their children. */
export function foldersOf(paths: Iterable<string>): Set<string> {
  const folders = new Set(["."]);
  const add = (folder: string) => {
    if (folders.has(folder)) return;
    add(posix.dirname(folder));
    folders.add(folder);
  };
  for (const path of paths) add(posix.dirname(path));
  return folders;
}

/** Makes each folder, or makes it writable. Whatever else has taken its place goes. */
export async function openFolders(root: string, folders: Set<string>): Promise<void> {
  for (const folder of folders) {
    const path = join(root, folder);
    const stats = inspect(path);
    if (stats?.isDirectory()) chmodSync(path, 0o755);
    else {
      if (stats) await rm(path);
      mkdirSync(path);
    }
  }
}

export function sealFolders(root: string, folders: Set<string>): void {
  for (const folder of folders) chmodSync(join(root, folder), 0o555);
}

/** Removes a file or folder, however read-only. No link is followed. */
export async function removeAll(path: string): Promise<void> {
  const folders = inspect(path)?.isDirectory() ? [path] : [];
  for (const folder of folders) {
    chmodSync(folder, 0o700);
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      if (entry.isDirectory()) folders.push(join(folder, entry.name));
    }
  }
  await rm(path, { recursive: true, force: true });
}
