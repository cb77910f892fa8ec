import { resolve } from "node:path";
import { inspect, pathWithin, realPath } from "../../system/paths.ts";
import type { Source, SourceFile } from "../source.ts";
import { readSourceFile, WHY } from "../source-file.ts";
import { layout, type Manifest } from "./manifest.ts";

/** The snapshot as citations see it: every file under its real path. */
export function sourceOf(folder: string, manifest: Manifest): Source {
  const { root, before } = layout(folder);
  const { project, entries } = manifest;
  const held = new Map(entries.map(({ path, alias }) => [path, alias]));
  const leftOut = new Map(manifest.leftOut.map(({ path, why }) => [path, why]));
  const oldPaths = new Map(manifest.before);
  const realProject = realPath(project) ?? project;

  return {
    roots: [...new Set([root, realPath(root) ?? root, project, realProject])],
    paths: [...new Set([...held.keys(), ...leftOut.keys(), ...oldPaths.keys()])],
    isMasked: manifest.masked !== undefined,
    aliases: new Map(
      entries.filter(({ path, alias }) => path !== alias).map(({ path, alias }) => [alias, path]),
    ),

    async read(path): Promise<SourceFile> {
      const alias = held.get(path);
      if (alias !== undefined) return readSourceFile(root, alias);
      const why = leftOut.get(path);
      if (why === WHY.outside) return { kind: "out-of-bounds" };
      if (why === undefined && oldPaths.has(path)) return { kind: "deleted" };
      return { kind: "unreadable", why: why ?? WHY.absent };
    },

    async leftOut(path) {
      const real = realPath(resolve(realProject, path));
      const isInProject = real !== undefined && pathWithin(realProject, real) !== undefined;
      return isInProject && inspect(real)?.isFile() ? WHY.absent : undefined;
    },

    async readBefore(path) {
      const oldPath = oldPaths.get(path);
      const file = oldPath === undefined ? undefined : await readSourceFile(before, oldPath);
      return file?.kind === "text" ? file.text : undefined;
    },
  };
}
