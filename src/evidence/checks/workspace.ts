import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, posix } from "node:path";
import { pathWithin, realPath } from "../../system/paths.ts";
import { foldersOf } from "../snapshot/folders.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { findDependencies, packageLinks } from "./dependencies.ts";
import { siteCustomize } from "./editable-installs.ts";
import { type Fence, type Mount, readOnly, type SandboxKind } from "./fence.ts";
import type { Files } from "./files.ts";
import { findToolchain, searchPath } from "./toolchain.ts";

export interface Surroundings {
  snapshot: Snapshot;
  project: string;
  env: NodeJS.ProcessEnv;
}

/** What every run of a script has around it, worked out once. */
export interface Workspace {
  /** The project's real path. */
  project: string;
  /** The links that put installed dependencies into a copy. */
  installed: Files;
  /** Furnishes the folder of one run, whose files are in `copy`. */
  furnish(folder: string, copy: Omit<Mount, "path">): { fence: Fence; env: NodeJS.ProcessEnv };
}

/** What toolchains need to find themselves. No other variable reaches a script. */
const PASSED = [
  /^(LANG|LC_\w+|TZ|SYSTEMROOT|PATHEXT|COMSPEC)$/i,
  /^((PY|RB|NOD)ENV_(ROOT|VERSION)|VIRTUAL_ENV|CONDA_PREFIX|JAVA_HOME|GOROOT)$/,
];

const SETTINGS = {
  NO_COLOR: "1",
  PYTHONUNBUFFERED: "1",
  npm_config_update_notifier: "false",
  // Git gives up on a settings file that it may not read, and that one may hold logins.
  GIT_CONFIG_NOSYSTEM: "1",
};

/** Under this folder, a sandbox that relocates shows each node_modules at its own path. */
export const INSTALLED = "/.installed";

/**
 * A sandbox that relocates shows the copy at the project's own path, and an empty folder at the
 * home's. Editable installs then lead to the copy, and toolchains are where they expect to be.
 */
export function planWorkspace(surroundings: Surroundings, kind?: SandboxKind): Workspace {
  const { snapshot, env } = surroundings;
  const project = realPath(surroundings.project) ?? surroundings.project;
  const userHome = env.HOME || homedir();
  const realHome = realPath(userHome) ?? userHome;
  const relocates = kind?.relocates === true;

  // What the snapshot holds is never covered by what is on disk today.
  const paths = new Set(snapshot.entries.map(({ path }) => path));
  const folders = foldersOf(paths);
  const isFree = (path: string) => {
    const inner = pathWithin(project, path);
    return inner === undefined || !(paths.has(inner) || folders.has(inner));
  };
  const found = findDependencies(project, snapshot.source.paths).filter(({ path }) => isFree(path));
  const searched = searchPath(env, project, found);
  const mounts = findToolchain(searched, realHome, project)
    .filter(
      (path) => isFree(path) && found.every((own) => pathWithin(own.path, path) === undefined),
    )
    .map((path) => readOnly(path));

  const installed: Files = new Map();
  let above: string | undefined;
  for (const { kind, path, origin } of found) {
    const inner = pathWithin(project, path);
    // The folder may be a link, through which nothing must be written.
    if (inner && paths.has(posix.dirname(inner))) continue;
    const shown = relocates ? INSTALLED + path : origin;
    mounts.push(readOnly(shown, origin));
    if (inner && kind === "node") {
      for (const [name, target] of packageLinks(origin, shown)) {
        installed.set(`${inner}/${name}`, { kind: "link", target });
      }
    } else if (relocates) mounts.push(readOnly(path, origin));
    else if (inner) installed.set(inner, { kind: "link", target: origin });
    else above ??= origin;
  }
  const passed = Object.entries(env).filter(([name]) => PASSED.some((names) => names.test(name)));

  function furnish(folder: string, copy: Omit<Mount, "path">) {
    const [home, temp] = [join(folder, "home"), join(folder, "tmp")];
    for (const path of [home, temp]) mkdirSync(path);
    const seen = relocates
      ? { copy: project, home: realHome, temp: "/tmp" }
      : { copy: copy.origin, home, temp };
    const python = [seen.copy, ...(paths.has("src/__init__.py") ? [] : [join(seen.copy, "src")])];

    if (above) symlinkSync(above, join(folder, "node_modules"), "junction");
    if (!relocates) {
      writeFileSync(join(home, "sitecustomize.py"), siteCustomize(project, seen.copy));
      python.unshift(home);
    }
    const writable = [
      ...["/tmp", "/dev/shm"].map((path) => ({ path, origin: temp, writable: true })),
      ...(realHome === "/" ? [] : [{ path: realHome, origin: home, writable: true }]),
      { ...copy, path: project },
    ];
    return {
      fence: { mounts: [...writable, ...mounts], cwd: seen.copy },
      env: {
        ...Object.fromEntries(passed),
        ...SETTINGS,
        PYTHONPATH: python.join(delimiter),
        PATH: searched.join(delimiter),
        HOME: kind ? seen.home : userHome,
        TMPDIR: seen.temp,
        TEMP: seen.temp,
      },
    };
  }
  return { project, installed, furnish };
}
