import { lstatSync, realpathSync, type Stats } from "node:fs";
import { isAbsolute, relative, sep } from "node:path";
import { systemCode } from "./error.ts";

/** What is at a path, if anything can be seen there. A link is not followed. */
export function inspect(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (systemCode(error)) return undefined;
    throw error;
  }
}

/** Where a path really leads, if anywhere. */
export function realPath(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if (systemCode(error)) return undefined;
    throw error;
  }
}

/** `path` from `root`, with `/`: empty for the root itself, and nothing if it lies outside. */
export function pathWithin(root: string, path: string): string | undefined {
  const steps = relative(root, path);
  const leaves = steps === ".." || steps.startsWith(`..${sep}`) || isAbsolute(steps);
  return leaves ? undefined : steps.replaceAll(sep, "/");
}
