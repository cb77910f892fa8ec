import { realpath } from "node:fs/promises";
import { join, resolve } from "node:path";
import { inspect } from "../../system/paths.ts";
import { listProjectFiles } from "../project-files.ts";
import { holdsSecrets } from "../secret-files.ts";
import type { Source } from "../source.ts";
import { readSourceFile, WHY } from "../source-file.ts";

/** The project's files as they are on disk. Nothing is copied, and only cited files are read. */
export async function workingTree(cwd: string): Promise<Source> {
  const root = resolve(cwd);
  const paths = await listProjectFiles(root);
  return {
    roots: [root, await realpath(root)],
    paths,
    read: (path) => readSourceFile(root, path),
    async leftOut(path) {
      if (path.includes("\0")) return undefined;
      const stats = inspect(join(root, path));
      if (!stats || stats.isDirectory()) return undefined;
      return holdsSecrets(path) ? WHY.secret : "it is ignored by git";
    },
  };
}
