import { mkdir, writeFile } from "node:fs/promises";
import { devNull } from "node:os";
import { join } from "node:path";
import { git } from "../git.ts";

/** An empty repository in `folder`, in which git converts nothing and has no user's settings. */
export async function scratchRepository(folder: string) {
  const cwd = join(folder, "files");
  const gitDir = join(folder, "git");
  const plain = { GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" };
  await mkdir(cwd, { recursive: true });
  await mkdir(join(gitDir, "info"), { recursive: true });
  await writeFile(join(gitDir, "info/attributes"), "* -text -ident !eol !working-tree-encoding\n");
  await git(folder, ["init", "--bare", "--template=", gitDir], { env: plain });
  return { cwd, env: { ...plain, GIT_DIR: gitDir, GIT_WORK_TREE: cwd } };
}

export type ScratchRepository = Awaited<ReturnType<typeof scratchRepository>>;
