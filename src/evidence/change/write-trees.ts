import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { limits } from "../../system/limits.ts";
import { SUBMODULE_MODE } from "../git.ts";
import { EXECUTABLE_MODE, LINK_MODE } from "../git-objects.ts";
import { describeFile, type ProjectFile, type Tree, treeOf } from "../project-files.ts";
import { holdsSecrets } from "../secret-files.ts";
import { isConfidential } from "./change.ts";
import type { Comparison } from "./comparison.ts";
import { measure, readVersions, type Version } from "./version.ts";

/** The project as the change leaves it. What only git has is written to `folder`, once it fits. */
export async function resultTree(
  { result }: Comparison,
  onDisk: Tree,
  folder: string,
  refuseOversized: (files: readonly ProjectFile[]) => void,
): Promise<Tree> {
  const sizes = await measure([...result.others.values()]);
  const files = [...onDisk.values()].filter(({ path }) => result.keeps(path));
  const origins = new Map<Version, string>();

  for (const [path, version] of result.others) {
    const size = sizes.get(version);
    const origin = join(folder, String(files.length));
    const kind = size === undefined ? "unreadable" : version.mode === LINK_MODE ? "link" : "file";
    const executable = version.mode === EXECUTABLE_MODE;
    if (version.file) files.push(describeFile(path, version.file));
    else files.push({ path, origin, kind, size: size ?? 0, executable });
    if (!version.file && !holdsSecrets(path)) origins.set(version, origin);
  }
  refuseOversized(files);
  mkdirSync(folder, { recursive: true });
  await write(origins, sizes);
  return treeOf(files);
}

/** Keeps the old side of each changed file in `folder`, so that the base can be rebuilt. */
export async function writeBase({ differences }: Comparison, folder: string) {
  const old = differences.flatMap(({ path, before, omitted }) =>
    before && before.mode !== SUBMODULE_MODE && !isConfidential(omitted) ? [{ path, before }] : [],
  );
  const places = new Map(old.map(({ path, before }) => [before, join(folder, path)]));
  // Folders come first, so that nothing is written through a link.
  for (const path of new Set([folder, ...[...places.values()].map(dirname)])) {
    mkdirSync(path, { recursive: true });
  }
  const written = await write(places, await measure([...places.keys()]));
  return {
    kept: old.filter(({ before }) => written.has(before)).map(({ path }) => path),
    added: differences.filter(({ before }) => !before).map(({ path }) => path),
  };
}

async function write(places: Map<Version, string>, sizes: Map<Version, number>) {
  const fit = [...sizes].filter(([each, size]) => places.has(each) && size <= limits.fileBytes);
  const written = new Set<Version>();
  for await (const [version, { bytes }] of readVersions(new Map(fit))) {
    const path = places.get(version) ?? "";
    const mode = version.mode === EXECUTABLE_MODE ? 0o755 : 0o644;
    if (version.mode === LINK_MODE) symlinkSync(bytes, path);
    else writeFileSync(path, bytes, { flag: "wx", mode });
    written.add(version);
  }
  return written;
}
