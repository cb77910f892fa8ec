import { resolve } from "node:path";
import { runGit } from "./git.ts";

/**
 * The root of the repository that tracks something in `folder`, or else `folder`. One that merely
 * surrounds it, as a repository of dotfiles does, is not its project.
 */
export async function repositoryRoot(folder: string): Promise<string> {
  const { stdout: up } = await runGit(folder, ["rev-parse", "--show-cdup"]);
  if (!up.trim()) return resolve(folder);
  const { stdout: tracked } = await runGit(folder, ["ls-tree", "HEAD"]);
  return resolve(folder, tracked ? up.trim() : ".");
}
