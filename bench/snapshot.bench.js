import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { removeSnapshot, takeSnapshot } from "../dist/evidence/snapshot/snapshot.js";

const FILES = 20_000;
const TRIALS = 5;

export default async function () {
  const folder = mkdtempSync(join(tmpdir(), "tribunal-bench-"));
  try {
    const project = makeProject(join(folder, "project"));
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

/** Source files of 1 to 7 KB, twenty to a folder, packed as in a fresh clone. */
function makeProject(project) {
  for (let file = 0; file < FILES; file++) {
    const folder = join(
      project,
      `package-${Math.floor(file / 500)}`,
      `part-${Math.floor(file / 20)}`,
    );
    const line = (_, n) =>
      `export const value${file}_${n} = compute(${(file * 31 + n * n) % 9973});\n`;
    mkdirSync(folder, { recursive: true });
    writeFileSync(
      join(folder, `file-${file}.js`),
      Array.from({ length: 25 + (file % 140) }, line).join(""),
    );
  }
  git(project, "init");
  git(project, "add", "--all");
  git(project, "-c", "gc.auto=0", "commit", "--message=Start");
  git(project, "repack", "-a", "-d", "--window=0");
  return project;
}

function git(cwd, ...args) {
  const identity = ["-c", "user.name=Bench", "-c", "user.email=bench@example.com"];
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" };
  execFileSync("git", [...identity, ...args], { cwd, env, stdio: "ignore" });
}

async function time(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}
