import { posix } from "node:path";
import { isAsset, namesDependencies } from "../../evidence/change/file-kinds.ts";

const TEST = /(^|\/)(_*(tests?|specs?)_*[/._]|conftest\.)|[._-](test|spec)(-d)?\.|[a-z]Tests?\./;
const FOLDER = /(^|\/)(\.[^/]+|docs?|examples?|bench(marks?)?|fixtures)\//i;
const NOT_RUN = /^\.|^[^.]*$|^noxfile\.|\.(md|rst|txt|adoc|in|ini|cfg|json|pyi|d\.ts|snap)$/i;

export const isTest = (path: string) => TEST.test(path);

/** By its name: whether it is part of the program, and no test, document or manifest. */
export function isSource(path: string): boolean {
  const name = posix.basename(path);
  const isApart = isTest(path) || FOLDER.test(path) || NOT_RUN.test(name);
  return !isApart && !isAsset(path) && !namesDependencies(path);
}
