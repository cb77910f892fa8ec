import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { takeSnapshot } from "../../src/evidence/snapshot/snapshot.ts";
import { scratch } from "./scratch.js";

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
