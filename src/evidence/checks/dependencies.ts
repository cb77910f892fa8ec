import { existsSync, readdirSync, readlinkSync } from "node:fs";
import { basename, dirname, join, posix } from "node:path";
import { inspect, pathWithin, realPath } from "../../system/paths.ts";

const MANIFEST = /(^|\/)(package\.json|pyproject\.toml|requirements\.txt|composer\.json|Gemfile)$/;
const FOLDERS = ["node_modules", "vendor", ".venv", "venv", "env"];

/** What build tools and test runners write into node_modules. */
const CACHE = /^\.(cache|tmp|vite|vite-temp|vitest)$/;

/** A folder of installed dependencies. */
export interface Dependencies {
  kind: "node" | "virtualenv" | "vendor";
  /** Where a script looks for them. */
  path: string;
  /** Where they really are. */
  origin: string;
}

/** What is installed beside the project's manifests, and in the folders above it, nearest first. */
export function findDependencies(project: string, paths: readonly string[]): Dependencies[] {
  const homes = new Set([".", ...paths.filter((path) => MANIFEST.test(path)).map(posix.dirname)]);
  const places = [...homes].flatMap((home) => FOLDERS.map((name) => join(project, home, name)));
  for (let folder = project; folder !== dirname(folder); folder = dirname(folder)) {
    places.push(join(dirname(folder), "node_modules"));
  }

  return places.flatMap((path) => {
    const origin = realPath(path);
    if (!origin || !inspect(origin)?.isDirectory()) return [];
    const kind = kindOf(path, origin);
    return kind && pathWithin(origin, project) === undefined ? [{ kind, path, origin }] : [];
  });
}

/** A stranger's link may lead anywhere, so what it leads to must look the part. */
function kindOf(path: string, origin: string): Dependencies["kind"] | undefined {
  if (basename(origin) === "node_modules") return "node";
  if (existsSync(join(origin, "pyvenv.cfg"))) return "virtualenv";
  return basename(path) === "vendor" && origin === path ? "vendor" : undefined;
}

/**
 * The links that make a writable node_modules, whose packages are in `shown`, where the script sees
 * `origin`. Test runners can then keep their caches, and workspace links lead into the copy.
 */
export function packageLinks(origin: string, shown: string): [name: string, target: string][] {
  return readdirSync(origin, { withFileTypes: true }).flatMap((entry): [string, string][] => {
    const { name } = entry;
    if (CACHE.test(name)) return [];
    if (entry.isDirectory() && (name === ".bin" || name.startsWith("@"))) {
      const inner = packageLinks(join(origin, name), join(shown, name));
      return inner.map(([own, target]) => [`${name}/${own}`, target]);
    }
    return [[name, entry.isSymbolicLink() ? readlinkSync(join(origin, name)) : join(shown, name)]];
  });
}
