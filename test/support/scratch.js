import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

/** A folder with the given files, removed when the test ends. */
export function scratch(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "tribunal-test-")));
  onTestFinished(() => {
    // Snapshots are read-only.
    if (process.getuid?.() > 0) execFileSync("chmod", ["-R", "u+w", folder]);
    rmSync(folder, { recursive: true, force: true });
  });
  writeFiles(folder, files);
  return folder;
}

export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

export function git(cwd, ...args) {
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  const lean = ["-c", "maintenance.auto=false", "-c", "core.fsync=none"];
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" };
  return execFileSync("git", [...identity, ...lean, ...args], {
    cwd,
    env,
    encoding: "utf8",
    stdio: "pipe",
  });
}

/** A git repository with the given files in one commit. */
export function repository(files) {
  const folder = scratch(files);
  git(folder, "init", "--initial-branch=main", "--template=");
  git(folder, "add", "--all");
  git(folder, "commit", "--allow-empty", "--message=Start");
  return folder;
}

/** Writes the files, and commits all that there is. */
export function commit(project, files, message = "Work", ...flags) {
  writeFiles(project, files);
  git(project, "add", "--all");
  git(project, "commit", `--message=${message}`, ...flags);
}
