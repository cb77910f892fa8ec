import type { Omission } from "./change.ts";
import type { Listing, Version } from "./version.ts";

/** A path whose two sides are not the same. An added file has no `before`. */
export interface Difference {
  path: string;
  before?: Version;
  after?: Version;
  /** Set where the content of a side cannot be had. */
  omitted?: Omission;
}

/** Two trees, the base and the result. Every kind of change is brought to this. */
export interface Comparison {
  /** In order of their paths, which start at the project. */
  differences: Difference[];
  /** The result is the files on disk that it `keeps`, and `others`. */
  result: { keeps(path: string): boolean; others: Listing };
  /** The project's path within its repository: empty, or ending in a slash. */
  prefix: string;
  /** Those of these files that the base has. A path may lead above the project, with `../`. */
  readBase(paths: readonly string[]): Promise<Map<string, Buffer>>;
}

export function differencesOf(base: Listing, result: Listing): Difference[] {
  return [...new Set([...base.keys(), ...result.keys()])]
    .map((path) => ({ path, before: base.get(path), after: result.get(path) }))
    .filter(({ before, after }) => before?.id !== after?.id || before?.mode !== after?.mode)
    .sort(byPath);
}

export function byPath(a: { path: string }, b: { path: string }): number {
  return a.path < b.path ? -1 : 1;
}
