import { posix } from "node:path";
import { unescape as decodePercents } from "node:querystring";
import type { Source } from "../source.ts";

export interface UnknownPath {
  kind: "unknown";
  /** Relative to the project. */
  path: string;
  /** A folder on the way that the source lists as a file, as it does a link. */
  link: string | undefined;
}

type Resolution =
  { kind: "found"; paths: readonly string[] } | UnknownPath | { kind: "out-of-bounds" };

interface Index {
  /** Real paths, by each name under which a file may be cited. */
  byName: Map<string, string>;
  /** For each number of trailing segments that was asked for, the files that end in them. */
  bySuffix: Map<number, Map<string, string[]>>;
  deepest: number;
}

const indexes = new WeakMap<Source, Index>();

const ABSOLUTE = /^(?:\/|~\/|[a-z]:\/)/i;
const LINE_SUFFIX = /(?::|#L)\d[\dL:–-]{0,30}$/;
/** A diff's side, or folders that the writer left out. */
const PREFIX = /^(?:[ab]|\.{3}|…)\//;

/** The files that a cited path may mean. It only looks at names, and opens nothing. */
export function resolvePath(source: Source, cited: string): Resolution {
  const index = indexOf(source);
  const literal = index.byName.get(cited);
  if (literal !== undefined) return { kind: "found", paths: [literal] };

  const bare = cited.replace(LINE_SUFFIX, "");
  let unknown: Resolution | undefined;
  for (const spelling of new Set([bare, decodePercents(bare)].map(tidy))) {
    const isAbsolute = ABSOLUTE.test(spelling);
    const path = isAbsolute ? withinRoots(source.roots, spelling) : spelling;
    if (path === undefined || path === ".." || path.startsWith("../")) continue;

    const names = isAbsolute ? [path] : [path, path.replace(PREFIX, "")];
    const whole = names.map((name) => index.byName.get(name)).find((real) => real !== undefined);
    if (whole !== undefined) return { kind: "found", paths: [whole] };

    for (const name of isAbsolute ? [] : names) {
      const paths = endingIn(index, name);
      if (paths) return { kind: "found", paths };
    }
    unknown = { kind: "unknown", path, link: listedFolder(index, path) };
  }
  return unknown ?? { kind: "out-of-bounds" };
}

function tidy(path: string): string {
  const plain = path
    .trim()
    .normalize()
    .replaceAll("\\", "/")
    .replace(/^file:\/\/(?:localhost)?/i, "")
    .replace(/^\/?([a-z]):\//i, (_, drive: string) => `${drive.toUpperCase()}:/`);
  return posix.normalize(plain);
}

function withinRoots(roots: readonly string[], path: string): string | undefined {
  const folders = roots.map((root) => posix.join(tidy(root), "/"));
  const folder = folders.find((root) => `${path}/`.startsWith(root));
  return folder === undefined ? undefined : path.slice(folder.length);
}

function listedFolder({ byName, deepest }: Index, path: string): string | undefined {
  const folders = path.split("/", deepest).map((_, at, all) => all.slice(0, at + 1).join("/"));
  return byName.get(folders.find((folder) => byName.has(folder)) ?? "");
}

function indexOf(source: Source): Index {
  const known = indexes.get(source);
  if (known) return known;

  const byName = new Map(source.aliases);
  for (const path of source.paths) byName.set(path, path);
  let deepest = 0;
  for (const [name, path] of byName) {
    // macOS may store `é` as two characters, and a model writes it as one.
    if (!byName.has(name.normalize())) byName.set(name.normalize(), path);
    deepest = Math.max(deepest, name.split("/").length);
  }

  const index = { byName, bySuffix: new Map(), deepest };
  indexes.set(source, index);
  return index;
}

function endingIn(index: Index, suffix: string): string[] | undefined {
  const depth = suffix.split("/").length;
  if (depth >= index.deepest) return undefined;

  let files = index.bySuffix.get(depth);
  if (!files) {
    files = new Map();
    for (const [name, path] of index.byName) {
      const ending = name.split("/").slice(-depth).join("/");
      const paths = files.get(ending);
      if (paths) paths.push(path);
      else files.set(ending, [path]);
    }
    // A file and its alias may end alike.
    for (const [ending, paths] of files) {
      if (paths.length > 1) files.set(ending, [...new Set(paths)]);
    }
    index.bySuffix.set(depth, files);
  }
  return files.get(suffix);
}
