import { mkdirSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { inspect, pathWithin, realPath } from "../../system/paths.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { type Dependencies, findDependencies, linkPackages } from "./dependencies.ts";
import { type Fence, type Mount, readOnly, type SandboxKind } from "./fence.ts";
import { findToolchain, searchPath } from "./toolchain.ts";

/** The throwaway place in which one script runs. */
export interface Workspace {
  /** The writable copy of the snapshot. */
  copy: string;
  fence: Fence;
  env: NodeJS.ProcessEnv & { PATH: string };
}

export interface Surroundings {
  snapshot: Snapshot;
  project: string;
  env: NodeJS.ProcessEnv;
}

/** What toolchains need to find themselves. No other variable reaches a script. */
const PASSED = [
  /^(LANG|LC_\w+|TZ|SYSTEMROOT|PATHEXT|COMSPEC)$/i,
  /^((PY|RB|NOD)ENV_(ROOT|VERSION)|VIRTUAL_ENV|CONDA_PREFIX|JAVA_HOME|GOROOT)$/,
];

/** Under this folder, a sandbox that relocates shows each node_modules at its own path. */
const INSTALLED = "/.installed";

/**
 * A sandbox that relocates shows the copy at the project's own path, and an empty folder at the
 * home's. Editable installs then lead to the copy, and toolchains are where they expect to be.
 */
export async function prepareWorkspace(
  folder: string,
  surroundings: Surroundings,
  kind: SandboxKind | undefined,
): Promise<Workspace> {
  const { snapshot, env } = surroundings;
  const project = realPath(surroundings.project) ?? surroundings.project;
  const userHome = env.HOME || homedir();
  const realHome = realPath(userHome) ?? userHome;
  const [copy, home, temp] = [join(folder, "copy"), join(folder, "home"), join(folder, "tmp")];
  for (const path of [home, temp]) mkdirSync(path);
  await snapshot.copyTo(copy);

  const placeOf = (path: string) => {
    const inner = pathWithin(project, path);
    return inner === undefined ? undefined : join(copy, inner);
  };
  // What the snapshot holds is never covered by what is on disk today.
  const isFree = (path: string) => !inspect(placeOf(path) ?? "");
  const dependencies = findDependencies(project, snapshot.source.paths).filter(({ path }) =>
    isFree(path),
  );
  const folders = searchPath(env, project, dependencies);
  const toolchain = findToolchain(folders, realHome, project).filter(
    (path) =>
      isFree(path) && dependencies.every((found) => pathWithin(found.path, path) === undefined),
  );

  const relocates = kind?.relocates === true;
  const mounts = [
    ...["/tmp", "/dev/shm"].map((path) => ({ path, origin: temp, writable: true })),
    ...(realHome === "/" ? [] : [{ path: realHome, origin: home, writable: true }]),
    { path: project, origin: copy, writable: true },
    ...dependencies.flatMap((found) => provide(found, placeOf(found.path), folder, relocates)),
    ...toolchain.map((path) => readOnly(path)),
  ];
  const seen = relocates ? { copy: project, home: realHome, temp: "/tmp" } : { copy, home, temp };
  const hasSourceLayout = inspect(join(copy, "src")) && !inspect(join(copy, "src/__init__.py"));

  return {
    copy,
    fence: { mounts, cwd: seen.copy },
    env: {
      ...Object.fromEntries(
        Object.entries(env).filter(([name]) => PASSED.some((names) => names.test(name))),
      ),
      ...(hasSourceLayout && { PYTHONPATH: join(seen.copy, "src") }),
      PATH: folders.join(delimiter),
      HOME: kind ? seen.home : userHome,
      TMPDIR: seen.temp,
      NO_COLOR: "1",
      PYTHONUNBUFFERED: "1",
    },
  };
}

/** Puts dependencies at their `place` in the copy. Those from above the project have none. */
function provide(
  { kind, path, origin }: Dependencies,
  place: string | undefined,
  folder: string,
  relocates: boolean,
): Mount[] {
  const shown = relocates ? INSTALLED + path : origin;
  if (place && !inspect(dirname(place))?.isDirectory()) return [];
  if (place && kind === "node") {
    linkPackages(origin, shown, place);
    return [readOnly(shown, origin)];
  }

  const link = place ?? join(folder, "node_modules");
  if (!relocates && !inspect(link)) symlinkSync(origin, link, "junction");
  return [readOnly(path, origin), readOnly(shown, origin)];
}
