import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { removeSnapshot, takeSnapshot } from "../dist/evidence/snapshot/snapshot.js";
import { keys } from "../test/support/secrets.js";
import { commitAll, git, makeLargeProject } from "./support/large-project.js";

const TRIALS = 5;

export default async function () {
  const folder = mkdtempSync(join(tmpdir(), "tribunal-bench-"));
  try {
    const project = withSecrets(makeLargeProject(join(folder, "project")));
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
    const work = "the masked snapshot of 20,000 files, against one `git worktree add` of them";
    const value = Math.min(...snapshots) / Math.min(...worktrees);
    return [{ work, value, unit: "times", most: 1.5 }];
  } finally {
    await removeSnapshot(folder);
  }
}

/** Adds 400 files that speak of a token, of which 20 hold a key, and settings with a password. */
function withSecrets(project) {
  for (let file = 0; file < 400; file++) {
    const token = file % 20 === 0 ? `"${keys.github}"` : "await session.refresh()";
    writeFileSync(join(project, `client-${file}.js`), `{ const token = ${token}; }\n`.repeat(50));
  }
  writeFileSync(join(project, "database.yml"), `password: ${keys.npm.slice(-12)}\n`);
  commitAll(project);
  return project;
}

async function time(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}
