import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { inspect, realPath } from "../project-files.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { pathWithin } from "../source-file.ts";
import { type Fence, readOnly, type SandboxKind } from "./fence.ts";
import { findDependencies, findToolchain, searchPath } from "./toolchain.ts";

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
const PASSED =
  /^(LANG|LC_\w+|TZ|(PY|RB|NOD)ENV_(ROOT|VERSION)|VIRTUAL_ENV|CONDA_PREFIX|JAVA_HOME|GOROOT|SYSTEMROOT|PATHEXT|COMSPEC)$/i;

/**
 * A sandbox that relocates shows the copy at the project's own path, and an empty folder at the
 * home's. Links between workspace packages and editable installs then lead to the copy.
 */
export async function prepareWorkspace(
  folder: string,
  { snapshot, project: given, env }: Surroundings,
  kind: SandboxKind | undefined,
): Promise<Workspace> {
  const project = realPath(given) ?? given;
  const userHome = env.HOME || homedir();
  const realHome = realPath(userHome) ?? userHome;
  const [copy, home, temp] = [join(folder, "copy"), join(folder, "home"), join(folder, "tmp")];
  for (const path of [home, temp]) mkdirSync(path);
  await snapshot.copyTo(copy);

  /** What the snapshot holds is never covered by what is on disk today. */
  const inCopy = (path: string) => {
    const inner = pathWithin(project, path);
    return inner === undefined ? undefined : join(copy, inner);
  };
  const isHeld = (path: string) => inspect(inCopy(path) ?? "") !== undefined;
  const dependencies = findDependencies(project, snapshot.source.paths).filter(
    ({ path }) => !isHeld(path),
  );
  const folders = searchPath(env, project, dependencies);
  const toolchain = findToolchain(folders, realHome, project).filter((path) => !isHeld(path));

  if (!kind?.relocates) {
    for (const { path, origin } of dependencies.toReversed()) {
      // Those of the folders above the project go above the copy, where the nearest wins.
      const link = inCopy(path) ?? join(folder, "node_modules");
      if (inspect(dirname(link))) {
        rmSync(link, { force: true });
        symlinkSync(origin, link, "junction");
      }
    }
  }

  const seen = kind?.relocates
    ? { copy: project, home: realHome, temp: "/tmp" }
    : { copy, home, temp };
  const mounts = [
    ...["/tmp", "/dev/shm"].map((path) => ({ path, origin: temp, writable: true })),
    ...(realHome === "/" ? [] : [{ path: realHome, origin: home, writable: true }]),
    { path: project, origin: copy, writable: true },
    ...dependencies.map(({ path, origin }) => readOnly(path, origin)),
    ...toolchain.map((path) => readOnly(path)),
  ];
  const hasSourceLayout = inspect(join(copy, "src")) && !inspect(join(copy, "src/__init__.py"));

  return {
    copy,
    fence: { mounts, cwd: seen.copy },
    env: {
      ...Object.fromEntries(Object.entries(env).filter(([name]) => PASSED.test(name))),
      ...(hasSourceLayout && { PYTHONPATH: join(seen.copy, "src") }),
      PATH: folders.join(delimiter),
      HOME: kind ? seen.home : userHome,
      TMPDIR: seen.temp,
      NO_COLOR: "1",
      PYTHONUNBUFFERED: "1",
    },
  };
}
