import { chmodSync, lstatSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readChange } from "../../../src/evidence/change/read-change.ts";
import { findSubject } from "../../../src/evidence/change/subject.ts";
import { git, repository, scratch, writeFiles } from "../../support/scratch.js";
import { snapshotOf } from "../../support/snapshot.js";

const NAMES = ["a.js", "b.js", "src/a.js", "src/größe 1.txt", 'say "x".md', "lib/deep/c.py"];
const IMAGES = ["logo.png", "src/icon.png"];

const linesOf = (seed, end) =>
  Array.from({ length: 12 }, (_, line) => `caf\xE9 ${seed} line ${line}${end}`).join("");
const textOf = (seed) =>
  Buffer.from(linesOf(seed, seed % 3 ? "\n" : "\r\n"), seed % 2 ? "latin1" : "utf8");

const move = fc.record({
  kind: fc.constantFrom("add", "edit", "edit", "rename", "delete", "mode", "image"),
  path: fc.constantFrom(...NAMES),
  other: fc.constantFrom(...NAMES),
  seed: fc.nat(99),
});
const history = fc.array(fc.array(move, { minLength: 2, maxLength: 4 }), {
  minLength: 2,
  maxLength: 4,
});

function make({ kind, path, other, seed }, project) {
  const file = join(project, path);
  const has = (name) => lstatSync(join(project, name), { throwIfNoEntry: false });
  if (kind === "image") return writeFiles(project, { [IMAGES[seed % 2]]: Buffer.from([0, seed]) });
  if (kind === "add" || !has(path)) return writeFiles(project, { [path]: textOf(seed) });

  const old = readFileSync(file, "latin1");
  if (kind === "mode") return chmodSync(file, has(path).mode ^ 0o111);
  if (kind === "edit") {
    const lines = old.split(/(?<=\n)/).toSpliced(seed % 13, seed % 2, `edit ${seed}\n`);
    return writeFileSync(file, lines.join(""), "latin1");
  }
  rmSync(file);
  if (kind === "rename") writeFiles(project, { [other]: Buffer.from(old, "latin1") });
}

/** Each file's bytes, and whether it is executable. */
function treeIn(folder, encoding = "latin1") {
  const paths = readdirSync(folder, { recursive: true }).filter(
    (path) => !/^(\.git|_tribunal)\b/.test(path) && lstatSync(join(folder, path)).isFile(),
  );
  const describe = (file) => [readFileSync(file, encoding), (lstatSync(file).mode & 0o100) > 0];
  return Object.fromEntries(paths.map((path) => [path, describe(join(folder, path))]));
}

async function holds(commits) {
  const start = Object.fromEntries(NAMES.slice(0, 4).map((path, at) => [path, textOf(100 + at)]));
  const project = repository({ ...start, "logo.png": Buffer.from([0]) });
  const base = treeIn(project);
  git(project, "switch", "--create", "work");
  for (const moves of commits) {
    for (const each of moves) make(each, project);
    git(project, "add", "--all");
    git(project, "commit", "--allow-empty", "--message=Work");
  }
  const result = treeIn(project);
  const texts = (folder) =>
    Object.entries(treeIn(folder, "utf8")).filter(([path]) => !IMAGES.includes(path));
  const resultTexts = texts(project);
  const patch = join(scratch(), "series.patch");
  git(project, "format-patch", `--output=${patch}`, "main");

  const seen = [];
  const see = async (naming) => {
    const { change } = await findSubject(project, naming);
    seen.push(await readChange(project, change));
    const { root, before } = await snapshotOf(project, { change });
    const untouched = Object.entries(treeIn(root)).filter(
      ([path]) => !before.touched.includes(path),
    );
    expect(treeIn(root)).toEqual(result);
    expect({ ...Object.fromEntries(untouched), ...treeIn(before.folder) }).toEqual(base);
  };
  await see({ base: "main" });
  await see({ patch });
  git(project, "switch", "main");
  await see({ patch });
  await see({ range: "main..work" });
  for (const each of seen) expect(each).toEqual(seen[0]);

  // The diff is of the texts that seats see.
  const shown = scratch(Object.fromEntries(texts(project).map(([path, [text]]) => [path, text])));
  writeFileSync(patch, seen[0].diff);
  git(shown, "apply", "--allow-empty", "--whitespace=nowarn", patch);
  expect(Object.fromEntries(texts(shown))).toEqual(Object.fromEntries(resultTexts));
}

test("--base, --range and a series, applied or not, are one change, from the base to the result", async () => {
  const numRuns = Number(process.env.HISTORIES ?? 4);
  await fc.assert(fc.asyncProperty(history, holds), { seed: 12, numRuns, endOnFailure: true });
}, 600_000);
