import { dirname, resolve } from "node:path";
import { pathsIn } from "../brief/artifacts.ts";
import type { Brief } from "../brief/brief.ts";
import type { SnapshotPlan } from "../evidence/snapshot/plan.ts";
import { TribunalError } from "../system/error.ts";
import { inspect, pathWithin } from "../system/paths.ts";

/**
 * The files that a brief's Artifacts name, from the project or else from the brief's own folder.
 * Someone else may have written the brief, so it cannot reach outside the project as `--file` can.
 */
export function artifactFiles(
  { artifacts = "" }: Brief,
  { project, files, change }: Pick<SnapshotPlan, "project" | "files" | "change">,
  briefFile?: string,
): string[] {
  const folders = [project, ...(briefFile && briefFile !== "-" ? [dirname(briefFile)] : [])];
  return pathsIn(artifacts).flatMap(({ path, isCertain }) => {
    const found = folders.map((folder) => resolve(folder, path)).find(inspect);
    if (files.some((named) => named === found || named.endsWith(`/${path}`))) return [];
    const place = found ?? resolve(project, path);
    // A change may hold files that are not on disk. The snapshot knows them.
    if (pathWithin(project, place) && (found || (change && isCertain))) return [place];
    if (!isCertain || place === project) return [];

    const named = `The brief's Artifacts name ${path}, which`;
    throw found
      ? new TribunalError(
          "input",
          `${named} is outside the project.`,
          "If seats should read it, also name it with --file.",
        )
      : new TribunalError(
          "input",
          `${named} does not exist in ${project}.`,
          "Correct the path, or move it under Context if it is no file.",
        );
  });
}
