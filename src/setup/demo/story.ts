import { appendFile, cp } from "node:fs/promises";
import { devNull } from "node:os";
import { join } from "node:path";
import { git } from "../../evidence/git.ts";

const PLAIN_GIT = {
  env: { GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" },
  config: { "user.name": "Demo", "user.email": "demo@example.com" },
};

/** Makes `folder` a repository of the example project, on a branch that a story can move on. */
export async function branchOfExample(example: string, folder: string) {
  const run = (...args: string[]) => git(folder, args, PLAIN_GIT);
  const commit = async (message: string) => {
    await run("add", "--all");
    await run("commit", "--message", message);
  };
  await cp(example, folder, { recursive: true, filter: (path) => path !== join(example, ".git") });
  await run("init", "--initial-branch=main");
  await commit("Start");
  await run("switch", "--create", "user-cache");

  return {
    async push(patch: string, message: string): Promise<void> {
      await run("apply", patch);
      await commit(message);
    },
    async rebase(): Promise<void> {
      await run("switch", "main");
      await appendFile(join(folder, "README.md"), "\nReport a hole in private.\n");
      await commit("Say how to report a hole");
      await run("rebase", "main", "user-cache");
    },
  };
}
