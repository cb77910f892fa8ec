import { mkdirSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import which from "which";

const tools = ["git", "sh", "bwrap", "python3", "cat", "sleep", "ps", "env"];
const found = tools.flatMap((tool) => which.sync(tool, { nothrow: true }) ?? []);

/** Fills a folder with the few programs that tests need, to be their whole PATH. */
export function linkTools(folder) {
  mkdirSync(folder, { recursive: true });
  symlinkSync(process.execPath, join(folder, "node"));
  for (const path of found) symlinkSync(path, join(folder, basename(path)));
  return folder;
}
