import { delimiter, isAbsolute, join } from "node:path";
import which from "which";

/**
 * The full path of a program on the PATH, with `.cmd` and the like where PATHEXT names them.
 * The current folder is never searched: it may be a stranger's project.
 */
export function findLauncher(name: string, env: NodeJS.ProcessEnv): string | undefined {
  const folders = (env.PATH ?? env.Path ?? "").replaceAll('"', "").split(delimiter);
  const endings = [...(env.PATHEXT?.toLowerCase().split(";") ?? []), ""];
  for (const folder of folders.filter(isAbsolute)) {
    for (const ending of endings) {
      const found = which.sync(join(folder, name + ending), { nothrow: true });
      if (found) return found;
    }
  }
  return undefined;
}
