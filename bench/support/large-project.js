import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const FILES = 20_000;

/** Source files of 1 to 7 KB, twenty to a folder, packed as in a fresh clone. */
export function makeLargeProject(project) {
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
  commitAll(project);
  git(project, "repack", "-a", "-d", "--window=0");
  return project;
}

export function commitAll(project) {
  git(project, "init");
  git(project, "add", "--all");
  git(project, "-c", "gc.auto=0", "commit", "--message=Work");
}

export function git(cwd, ...args) {
  const identity = ["-c", "user.name=Bench", "-c", "user.email=bench@example.com"];
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" };
  execFileSync("git", [...identity, ...args], { cwd, env, stdio: "ignore" });
}
