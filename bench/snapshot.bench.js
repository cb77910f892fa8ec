import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { removeSnapshot, takeSnapshot } from "../dist/evidence/snapshot/snapshot.js";
import { git, makeLargeProject } from "./support/large-project.js";

const TRIALS = 5;

export default async function () {
  const folder = mkdtempSync(join(tmpdir(), "tribunal-bench-"));
  try {
    const project = makeLargeProject(join(folder, "project"));
    const extras = { "brief.md": "Should we drop the legacy token table?" };
    const plan = { project, wholeProject: true, files: [], include: [], history: true, extras };
    const worktrees = [];
    const snapshots = [];

    // In turns, so that both meet the same load. Nothing is deleted, which would slow the next.
    for (let trial = 0; trial < TRIALS; trial++) {
      const worktree = join(folder, `worktree-${trial}`);
      worktrees.push(await time(() => git(project, "worktree", "add", "--detach", worktree)));
      snapshots.push(await time(() => takeSnapshot(plan, join(folder, `snapshot-${trial}`))));
    }
    const work = "the snapshot of 20,000 files, against one `git worktree add` of them";
    const value = Math.min(...snapshots) / Math.min(...worktrees);
    return [{ work, value, unit: "times", most: 1.1 }];
  } finally {
    await removeSnapshot(folder);
  }
}

async function time(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}
