import { chmodSync, readdirSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { takeSnapshot } from "../../src/evidence/snapshot/snapshot.ts";
import { scratch, writeFiles } from "./scratch.js";

export function planFor(project, plan = {}) {
  return {
    project,
    wholeProject: true,
    files: [],
    include: [],
    history: false,
    extras: {},
    ...plan,
  };
}

/** A snapshot that is removed when the test ends. */
export function snapshotOf(project, plan) {
  return takeSnapshot(planFor(project, plan), join(scratch(), "snapshot"));
}

export function filesIn(folder) {
  const paths = readdirSync(folder, { recursive: true });
  return paths.filter((path) => statSync(join(folder, path)).isFile()).sort();
}

export const textOf = async (snapshot, path) => (await snapshot.source.read(path)).text;

/** As a seat that got past its own fence would. */
export function unlock({ root }) {
  for (const path of ["", ...readdirSync(root, { recursive: true })])
    chmodSync(join(root, path), 0o755);
}

export function sparse(project, paths, size) {
  for (const path of paths) {
    writeFiles(project, { [path]: "" });
    truncateSync(join(project, path), size);
  }
}
