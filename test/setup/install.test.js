import { createHash } from "node:crypto";
import { appendFileSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { installSkills } from "../../src/setup/install/install.ts";
import { scratch, writeFiles } from "../support/scratch.js";

const names = ["duel", "model-committee", "tribunal", "tribunal-review"];
const shipped = (name) =>
  readFileSync(new URL(`../../skills/${name}/SKILL.md`, import.meta.url), "utf8");
const tree = (folder) => readdirSync(folder, { recursive: true }).sort();

/** A project, and how to install into it. Results come in the order of `names`. */
function project(files) {
  const root = scratch(files);
  const folder = join(root, ".claude/skills");
  const install = (options) =>
    installSkills({ agent: "claude", project: root, ...options }).skills.map(
      ({ result }) => result,
    );
  const read = (path) => readFileSync(join(folder, path), "utf8");
  return { root, folder, install, read };
}

test.each([
  ["claude", {}, ".claude/skills"],
  ["codex", {}, ".agents/skills"],
  ["gemini", {}, ".gemini/skills"],
  ["claude", { CLAUDE_CONFIG_DIR: "work" }, "work/skills"],
  ["gemini", { GEMINI_CLI_HOME: "work" }, "work/.gemini/skills"],
])("%s with %j gets one folder for each skill in %s, and nothing else", (agent, moved, place) => {
  const home = scratch();
  const env = { HOME: home };
  for (const [name, path] of Object.entries(moved)) env[name] = join(home, path);
  installSkills({ agent, env });

  const added = tree(home).filter((path) => !place.startsWith(path));
  const folders = names.map((name) => `${place}/${name}`);
  expect(added).toEqual(
    folders.flatMap((at) => [at, `${at}/.tribunal.json`, `${at}/SKILL.md`]).sort(),
  );
  expect(readFileSync(join(home, place, "duel/SKILL.md"), "utf8")).toBe(shipped("duel"));

  installSkills({ agent, env, remove: true });
  expect(tree(home)).toEqual([]);
});

test("removing leaves the folders that were there before, even empty ones", () => {
  const { root, install } = project();
  mkdirSync(join(root, ".claude"));
  expect(install({ remove: true })).toEqual(["absent", "absent", "absent", "absent"]);
  install();
  expect(install()).toEqual(["current", "current", "current", "current"]);
  install({ remove: true });
  expect(tree(root)).toEqual([".claude"]);
});

test("a skill that the user changed or wrote is neither overwritten nor removed", () => {
  const { folder, install, read } = project({ ".claude/skills/duel/SKILL.md": "Mine." });
  expect(install()).toEqual(["kept", "added", "added", "added"]);
  appendFileSync(join(folder, "tribunal/SKILL.md"), "Always seat codex.\n");
  writeFiles(folder, { "model-committee/notes.md": "Mine too." });

  expect(install()).toEqual(["kept", "current", "kept", "current"]);
  expect(install({ remove: true })).toEqual(["kept", "removed", "kept", "removed"]);
  expect(read("duel/SKILL.md")).toBe("Mine.");
  expect(read("tribunal/SKILL.md")).toBe(`${shipped("tribunal")}Always seat codex.\n`);
  expect(tree(join(folder, "model-committee"))).toEqual(["notes.md"]);
});

test("an earlier release's text is updated, whatever line ends git gave it", () => {
  const { folder, install, read } = project();
  const digest = createHash("sha256").update("Old\ntext\n").digest("hex");
  writeFiles(folder, {
    "duel/SKILL.md": "\uFEFFOld\r\ntext\r\n",
    "duel/.tribunal.json": `\uFEFF${JSON.stringify({ digest, madeFolders: 0 })}\r\n`,
  });
  expect(install()[0]).toBe("updated");
  expect(read("duel/SKILL.md")).toBe(shipped("duel"));
});

test("nothing is written through a link in a skill's place", () => {
  const elsewhere = scratch({ "file.md": "Theirs." });
  const { folder, install } = project();
  for (const name of ["model-committee", "tribunal"])
    mkdirSync(join(folder, name), { recursive: true });
  symlinkSync(elsewhere, join(folder, "duel"));
  symlinkSync(join(elsewhere, "new.md"), join(folder, "model-committee/SKILL.md"));
  symlinkSync(join(elsewhere, "file.md"), join(folder, "tribunal/.tribunal.json"));

  expect(install()).toEqual(["kept", "kept", "added", "added"]);
  expect(tree(elsewhere)).toEqual(["file.md"]);
  expect(readFileSync(join(elsewhere, "file.md"), "utf8")).toBe("Theirs.");
});

test("a file in the place of the agent's folder gets a message that names it", () => {
  const { folder, install } = project({ ".claude": "" });
  expect(install).toThrow(`The skills in ${folder} cannot be changed`);
});
