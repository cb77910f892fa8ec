import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export const pathOf = (file) => `src/part-${file % 200}/module-${file}.js`;
export const lineOf = (file, line) => `export const total${line} = charge(order${file}, ${line});`;

/** A repository of 20,000 files, each of 40 lines. */
export function writeProject(folder) {
  for (let file = 0; file < 20_000; file += 1) {
    const path = join(folder, pathOf(file));
    const lines = Array.from({ length: 40 }, (_, at) => lineOf(file, at + 1));
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, `${lines.join("\n")}\n`);
  }
  execFileSync("git", ["init", "--quiet"], { cwd: folder });
}
