import { existsSync, readdirSync } from "node:fs";
import { basename, delimiter, dirname, isAbsolute, join } from "node:path";
import { pathWithin, realPath } from "../../system/paths.ts";
import type { Dependencies } from "./dependencies.ts";

/** Beside a `bin` folder, its programs need these. Its other neighbours may hold keys. */
const BESIDE_BIN = [
  "lib",
  "lib64",
  "libexec",
  "include",
  "pyvenv.cfg",
  "conda-meta",
  "Cellar",
  "opt",
];

/** The parts of version managers and package caches that hold no login. */
const IN_HOME = [
  ".nvm/versions",
  ".volta/tools",
  ".rustup",
  ".cargo/registry",
  ".m2/repository",
  ".tool-versions",
  ".local/lib",
  ".local/share/uv/python",
  ".local/share/pipx",
  "go/pkg/mod",
];

/** The user's search path, after the project's own virtualenv and before Tribunal's Node. */
export function searchPath(
  env: NodeJS.ProcessEnv,
  project: string,
  found: Dependencies[],
): string[] {
  const own = found.filter(({ path, kind }) => kind === "virtualenv" && dirname(path) === project);
  const folders = [
    ...own.map(({ path }) => join(path, process.platform === "win32" ? "Scripts" : "bin")),
    ...(env.PATH ?? env.Path ?? "").split(delimiter),
    dirname(process.execPath),
  ];
  return [...new Set(folders.filter((folder) => isAbsolute(folder)))];
}

/** What the programs on a search path need to read, wherever they were installed. */
export function findToolchain(folders: string[], home: string, project: string): string[] {
  const isApart = (path: string) => {
    const real = realPath(path);
    return real && [home, project].every((own) => pathWithin(real, own) === undefined);
  };
  const interpreters = folders
    .flatMap((folder) => ["node", "python3"].flatMap((name) => realPath(join(folder, name)) ?? []))
    .filter((program) => /\/bin\/(node|python)[^/]*$/.test(program));

  const wanted = [...folders, ...interpreters.map(dirname)].flatMap((folder) => {
    const parent = dirname(folder);
    if (basename(folder) === "shims" && isApart(parent)) return partsOfManager(parent);
    if (existsSync(join(parent, "pkg/tool"))) return [parent]; // Go compiles from its own sources.
    const isInstallation = basename(folder) === "bin" && pathWithin(parent, home) === undefined;
    return isInstallation ? [folder, ...BESIDE_BIN.map((name) => join(parent, name))] : [folder];
  });

  const paths = [...wanted, ...IN_HOME.map((name) => join(home, name))].flatMap((path) => {
    const real = realPath(path);
    const isProjectsLink = real !== path && pathWithin(project, path) !== undefined;
    return real && !isProjectsLink && isApart(real) ? [path, real] : [];
  });
  return [...new Set(paths)];
}

/** Shims hand over to a version manager, such as pyenv. A file at its top may hold logins. */
function partsOfManager(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() || entry.name === "version")
    .map(({ name }) => join(folder, name));
}
