import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import which from "which";

const tools = ["git", "sh", "bwrap", "python3", "cat", "sleep", "ps", "env"];

/** Fills a folder with the few programs that tests need, to be their whole PATH. */
export function linkTools(folder) {
  mkdirSync(folder, { recursive: true });
  symlinkSync(process.execPath, join(folder, "node"));
  for (const tool of tools) {
    const path = which.sync(tool, { nothrow: true });
    if (path) symlinkSync(path, join(folder, tool));
  }
  return folder;
}
