import { cpSync, existsSync, readdirSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { unreviewed } from "../../../src/evidence/change/change.ts";
import { readChange } from "../../../src/evidence/change/read-change.ts";
import { findSubject } from "../../../src/evidence/change/subject.ts";
import { openSnapshot } from "../../../src/evidence/snapshot/snapshot.ts";
import { git, repository, scratch, writeFiles } from "../../support/scratch.js";
import { filesIn, snapshotOf } from "../../support/snapshot.js";

afterEach(() => vi.unstubAllEnvs());

const uncommitted = { kind: "uncommitted" };
const staged = { kind: "staged" };
const long = Array.from({ length: 20 }, (_, index) => `line ${index}\n`).join("");
const start = {
  "a.js": "old\n",
  "gone.js": "bye\n",
  "old name.js": long,
  "logo.png": "\0a",
  same: "",
};
const everyKind = [
  { path: "a.js", status: "modified", binary: false },
  { path: "gone.js", status: "deleted", binary: false },
  { path: "logo.png", status: "modified", binary: true },
  { path: "new name.js", before: "old name.js", status: "renamed", binary: false },
  { path: "文档/größe 1.md", status: "added", binary: false },
];

function edited() {
  const project = repository(start);
  for (const path of ["gone.js", "old name.js"]) rmSync(join(project, path));
  writeFiles(project, {
    "a.js": "new\n",
    "new name.js": `${long}more\n`,
    "logo.png": "\0b",
    "文档/größe 1.md": "hello\n",
  });
  utimesSync(join(project, "same"), 1, 1);
  return project;
}

function patchOf(project, ...flags) {
  git(project, "add", "--all");
  return git(project, "diff", "--cached", ...flags);
}

const patches = {};

/** The patch of `edited()`, made once for each flag. */
function everyKindPatch(flag = "--patch") {
  patches[flag] ??= patchOf(edited(), "--binary", flag);
  return patches[flag];
}

const pathsOf = async (project, change) =>
  (await readChange(project, change)).files.map(({ path }) => path);
const refusal = (code, words) => ({ code, message: expect.stringContaining(words) });

describe("in a repository", () => {
  test("uncommitted work holds every kind of change, untracked files too", async () => {
    const { diff, files } = await readChange(edited(), uncommitted);
    expect(files).toMatchObject(everyKind);
    expect(diff).toContain("-old\n+new\n");
    expect(diff).toContain("+++ b/文档/größe 1.md");
  });

  test("reading and snapshotting a change writes nothing into the project and runs no filter", async () => {
    const project = edited();
    const marker = join(scratch(), "ran");
    git(project, "add", "a.js");
    writeFiles(project, { "a.js": "newer\n", ".git/info/attributes": "* filter=own\n" });
    for (const way of ["clean", "smudge"])
      git(project, "config", `filter.own.${way}`, `touch ${marker}; cat`);
    const times = () =>
      readdirSync(project, { recursive: true }).map((path) => [
        path,
        statSync(join(project, path)).mtimeMs,
      ]);
    const before = times();

    for (const change of [uncommitted, staged]) {
      await readChange(project, change);
      await snapshotOf(project, { change, history: true });
    }
    expect(times()).toEqual(before);
    expect(existsSync(marker)).toBe(false);
  });

  test("a clean tree gives no files", async () => {
    expect(await readChange(repository(start), uncommitted)).toEqual({
      diff: "",
      files: [],
    });
  });

  test("before the first commit, every file is added", async () => {
    const project = scratch({ a: "1\n", b: "2\n", empty: "" });
    git(project, "init");
    expect(await pathsOf(project, uncommitted)).toEqual(["a", "b", "empty"]);
    git(project, "add", "a");
    expect(await pathsOf(project, staged)).toEqual(["a"]);
  });

  test("--base starts where the branch left it, and ends at the files on disk", async () => {
    const project = repository({ a: "1\n", b: "1\n" });
    git(project, "branch", "feature");
    writeFiles(project, { a: "on main\n" });
    git(project, "commit", "--all", "--message=Main");
    git(project, "switch", "feature");
    writeFiles(project, { b: "on feature\n" });
    git(project, "commit", "--all", "--message=Feature");
    writeFiles(project, { c: "not committed\n" });
    const { change } = await findSubject(project, { base: "main" });
    expect(await pathsOf(project, change)).toEqual(["b", "c"]);
  });

  test.each(["mian", "--output=x", "main..HEAD"])("--base %s is a clear error", async (base) => {
    const reading = findSubject(repository(start), { base });
    await expect(reading).rejects.toMatchObject(refusal("input", "is no branch, tag or commit"));
  });

  test("a subfolder sees its own changes, by its own paths", async () => {
    const project = repository({ "app/a": "1\n", other: "1\n" });
    writeFiles(project, { "app/a": "2\n", "app/b": "new\n", "app/.env": "KEY=1\n", other: "2\n" });
    expect(await pathsOf(join(project, "app"), uncommitted)).toEqual([".env", "a", "b"]);
    const { source } = await snapshotOf(join(project, "app"), { change: uncommitted });
    expect(await source.readBefore("a")).toBe("1\n");
  });

  test("secret files stay out of the diff, and are listed", async () => {
    const project = repository({ ".env": "KEY=old\n" });
    writeFiles(project, { ".env": "KEY=new\n", "[a]/id_rsa": "KEY\n", b: "1\n" });
    const { diff, files } = await readChange(project, uncommitted);
    expect(diff).not.toContain("KEY");
    expect(unreviewed(files).map(({ path }) => path)).toEqual([".env", "[a]/id_rsa"]);
  });

  test("in a commit hook, --staged reads the index that is being committed", async () => {
    const project = repository({ a: "1\n" });
    writeFiles(project, { a: "2\n" });
    git(project, "add", "a");
    cpSync(join(project, ".git/index"), join(project, ".git/next-index"));
    git(project, "reset");
    vi.stubEnv("GIT_INDEX_FILE", ".git/next-index");
    expect(await pathsOf(project, staged)).toEqual(["a"]);
  });

  test("a diff of 2 MB is whole, and one over 5 MB is refused", async () => {
    const project = repository({});
    const lines = (megabytes) => `${"x".repeat(1023)}\n`.repeat(megabytes * 1024);
    writeFiles(project, { big: `${lines(2)}end\n` });
    expect((await readChange(project, uncommitted)).diff.endsWith("+end\n")).toBe(true);
    writeFiles(project, { big: lines(5) });
    await expect(readChange(project, uncommitted)).rejects.toMatchObject(refusal("limit", "5 MB"));
  });

  test("a plain folder has no change to review", async () => {
    await expect(readChange(scratch(), uncommitted)).rejects.toMatchObject(
      refusal("input", "not in a git repository"),
    );
  });
});

describe("a patch", () => {
  const asPatch = (text) => ({ kind: "patch", text });

  test.each([
    ["as git prints it", (text) => text],
    ["saved on Windows", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
    ["without its last line end", (text) => text.trimEnd()],
    ["without prefixes", (text) => text, "--no-prefix"],
  ])("it applies %s, in a plain folder too", async (_, save, flag) => {
    const text = save(everyKindPatch(flag));
    expect((await readChange(scratch(start), asPatch(text))).files).toMatchObject(everyKind);
  });

  test("one that is already applied reads the same", async () => {
    const project = edited();
    const change = asPatch(patchOf(project, "--binary"));
    expect(await readChange(project, change)).toEqual(await readChange(scratch(start), change));
  });

  test("a binary file whose content it lacks is still listed", async () => {
    const { files } = await readChange(scratch(start), asPatch(patchOf(edited())));
    expect(files).toMatchObject(everyKind);
  });

  test("it applies to a file with CRLF line ends, with or without its own", async () => {
    for (const end of ["\n", "\r\n"]) {
      const text = `--- a/a\n+++ b/a\n@@ -1,2 +1,2 @@\n one${end}-two${end}+three${end}`;
      expect((await readChange(scratch({ a: "one\r\ntwo\r\n" }), asPatch(text))).diff).toContain(
        "+three",
      );
    }
  });

  test("in a subfolder, it may name files from the top of the repository", async () => {
    const project = repository({ "app/a": "1\n" });
    writeFiles(project, { "app/a": "2\n" });
    expect(await pathsOf(join(project, "app"), asPatch(patchOf(project)))).toEqual(["a"]);
  });

  test("an empty one gives no files", async () => {
    expect(await pathsOf(scratch(start), asPatch(""))).toEqual([]);
  });

  test.each([
    ["Looks good to me.", "cannot be read as a diff"],
    ["--- a/a.js\n+++ b/a.js\n@@ -1 +1 @@\n-other\n+new\n", "does not apply: patch failed: a.js:1"],
    ["--- /dev/null\n+++ b/../../escaped\n@@ -0,0 +1 @@\n+new\n", "does not apply"],
  ])("%j is a clear error", async (text, words) => {
    await expect(readChange(scratch(start), asPatch(text))).rejects.toMatchObject(
      refusal("input", words),
    );
  });
});

describe("the snapshot of a change", () => {
  test("it is the patched tree, and keeps the old text after it is opened again", async () => {
    const change = { kind: "patch", text: everyKindPatch() };
    const { root, source } = await openSnapshot(
      (await snapshotOf(scratch(start), { change, renames: [["new name.js", "old name.js"]] }))
        .folder,
    );

    expect(filesIn(root)).toEqual(["a.js", "logo.png", "new name.js", "same", "文档/größe 1.md"]);
    expect(await source.read("a.js")).toEqual({ kind: "text", text: "new\n" });
    expect(await source.read("gone.js")).toEqual({ kind: "deleted" });
    expect(source.paths).toContain("gone.js");
    expect(await source.readBefore("gone.js")).toBe("bye\n");
    expect(await source.readBefore("new name.js")).toBe(long);
    expect(await source.readBefore("same")).toBeUndefined();
  });

  test("for --staged it is the index, without later edits or untracked files", async () => {
    const project = repository({ a: "committed\n", b: "kept\n" });
    writeFiles(project, { a: "staged\n" });
    git(project, "add", "a");
    writeFiles(project, { a: "later\n", untracked: "" });
    rmSync(join(project, "b"));
    const { root, source } = await snapshotOf(project, { change: staged });

    expect(filesIn(root)).toEqual(["a", "b"]);
    expect(await source.read("a")).toEqual({ kind: "text", text: "staged\n" });
    expect(await source.readBefore("a")).toBe("committed\n");
  });
});
