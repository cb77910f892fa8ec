import { createHash } from "node:crypto";
import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { unreviewed } from "../../../src/evidence/change/change.ts";
import { readChange } from "../../../src/evidence/change/read-change.ts";
import { readSeries } from "../../../src/evidence/change/series.ts";
import { findSubject } from "../../../src/evidence/change/subject.ts";
import { openFile } from "../../../src/evidence/citations/check-file.ts";
import { commitTree } from "../../../src/evidence/sources/commit-tree.ts";
import { workingTree } from "../../../src/evidence/sources/working-tree.ts";
import { commit, git, repository, scratch, writeFiles } from "../../support/scratch.js";
import { filesIn, snapshotOf } from "../../support/snapshot.js";

const uncommitted = { kind: "uncommitted" };
const long = Array.from({ length: 20 }, (_, index) => `line ${index + 1}\n`).join("");
const noise = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte));

const fates = ({ files }) =>
  Object.fromEntries(files.map(({ path, omitted }) => [path, omitted ?? "shown"]));

const statusIn = async (source, path, quote) =>
  (await (await openFile(source, path))({ path, lines: "1", quote })).status;

describe("a change cannot hide its text", () => {
  test("by attributes, a NUL or an encoding", async () => {
    const project = repository({ ".gitattributes": "*.js -diff\n", Makefile: "all:\n" });
    writeFiles(project, {
      ".gitattributes": "*.js binary linguist-generated\n",
      "marked.js": "steal(1);\n",
      "nul.js": "steal(2); // a NUL: \0\n",
      "src/.env.js": "steal(3);\n",
      "logo.png": "#!/bin/sh\nsteal(4) # \0\n",
      "wide.ps1": Buffer.from("\uFEFFsteal\n", "utf16le"),
      "padded.js": Buffer.concat([Buffer.from("steal(); //"), noise]),
      Makefile: noise,
      Dockerfile: noise,
      "data.bin": noise,
    });
    const change = await readChange(project, uncommitted);
    expect(change.diff.match(/^\+steal\(\d\)/gm)).toHaveLength(4);
    expect(unreviewed(change.files).map(({ path }) => path)).toEqual([
      "Dockerfile",
      "Makefile",
      "padded.js",
      "wide.ps1",
    ]);
    expect(fates(change)["data.bin"]).toBe("binary");
  });

  test("in a run of format 1, which stored only that it was binary", () => {
    const files = ["a.js", "logo.png"].map((path) => ({ path, status: "modified", binary: true }));
    expect(unreviewed(files).map(({ path }) => path)).toEqual(["a.js"]);
  });

  test("by a filter that encrypts it, which is named as the cause", async () => {
    const project = repository({ ".gitattributes": "*.txt filter=git-crypt\n", "a.txt": "1\n" });
    writeFiles(project, { "a.txt": "2\n" });
    expect(await readChange(project, uncommitted)).toEqual({
      diff: "",
      files: [{ path: "a.txt", status: "modified", binary: false, omitted: "encrypted" }],
    });
  });

  test("by a patch that calls it binary", async () => {
    const project = repository({ ".gitattributes": "*.js -diff\n", "a.js": "1\n" });
    writeFiles(project, { "a.js": "2\n" });
    const change = await readChange(project, { kind: "patch", text: git(project, "diff") });
    expect(fates(change)).toEqual({ "a.js": "not-in-patch" });
  });

  test("by a patch of diff -r that only mentions it", async () => {
    const text =
      "Binary files old/b.js and new/b.js differ\nOnly in new/src: c.js\n--- old/a\n+++ new/a\n@@ -1 +1 @@\n-1\n+2\n";
    const change = await readChange(scratch({ a: "1\n" }), { kind: "patch", text });
    expect(fates(change)).toEqual({
      a: "shown",
      "b.js": "not-in-patch",
      "src/c.js": "not-in-patch",
    });
  });

  test("by telling git to overlook it", async () => {
    const project = repository({ a: "1\n", b: "1\n", same: "1\n" });
    git(project, "update-index", "--assume-unchanged", "a", "same");
    git(project, "update-index", "--skip-worktree", "b");
    writeFiles(project, { a: "2\n", b: "2\n" });
    expect(fates(await readChange(project, uncommitted))).toEqual({ a: "shown", b: "shown" });
  });
});

test("an edit in the middle of a private key is masked", async () => {
  const body = Array.from({ length: 20 }, (_, n) =>
    btoa(`${n} is a line of a key `.repeat(3)).slice(0, 64),
  );
  const file = () =>
    `const key = \`-----BEGIN RSA PRIVATE KEY-----\nMIIE${body.join("\n")}\n-----END RSA PRIVATE KEY-----\`;\n`;
  const project = repository({ "a.js": file() });
  body[10] = [...body[10]].reverse().join("");
  writeFiles(project, { "a.js": file() });
  const { diff } = await readChange(project, uncommitted);
  expect(diff).toMatch(/^\+masked/m);
  expect(body.filter((line) => diff.includes(line))).toEqual([]);
});

test("lockfiles and what the base marks as generated take one line, and stay readable", async () => {
  const marks = "app/dist/** linguist-generated\ngo.sum -linguist-generated\n";
  const project = join(repository({ ".gitattributes": marks, "app/a": "" }), "app");
  writeFiles(project, { "yarn.lock": "x\n".repeat(3e6), "dist/a.js": "made\n", "go.sum": "sum\n" });
  const change = await readChange(project, uncommitted);
  expect(fates(change)).toEqual({
    "dist/a.js": "generated",
    "go.sum": "shown",
    "yarn.lock": "lockfile",
  });
  expect(change.diff.match(/.*yarn\.lock.*/g)).toEqual([
    "Not shown, as it is a lockfile: yarn.lock (added)",
  ]);
  expect(filesIn((await snapshotOf(project, { change: uncommitted })).root)).toContain("yarn.lock");
});

test("a diff that is too large names what to leave out, and is then read", async () => {
  const project = repository({ a: "1\n" });
  const megabytes = (count) => `${"x".repeat(1023)}\n`.repeat(count * 1024);
  writeFiles(project, {
    a: "2\n",
    "data.csv": megabytes(12),
    ".venv/a": megabytes(3),
    ".venv/b": megabytes(3),
  });
  await expect(readChange(project, uncommitted)).rejects.toMatchObject({
    message: expect.stringContaining("data.csv (12 MB), .venv/ (6 MB)"),
    next: expect.stringContaining("--exclude data.csv"),
  });
  const exclude = [{ patterns: ["*.csv", ".venv/"], folder: "" }];
  const { files } = await readChange(project, uncommitted, () => ({ exclude }));
  expect(files.filter(({ omitted }) => omitted !== "excluded")).toMatchObject([{ path: "a" }]);
});

test("a changed file has its lines and git's ids, whatever git does to line ends", async () => {
  const project = repository({ a: long, link: "" });
  git(project, "config", "core.autocrlf", "true");
  writeFiles(project, { a: long.replace("line 2\nline 3", "new").replaceAll("\n", "\r\n") });
  rmSync(join(project, "link"));
  symlinkSync("a", join(project, "link"));
  const [file, link] = (await readChange(project, uncommitted)).files;
  expect(file.lines).toEqual({ removed: [{ first: 2, last: 3 }], added: [{ first: 2, last: 2 }] });
  expect(`${file.blobs.before}\n${file.blobs.after}\n`).toBe(
    git(project, "rev-parse", "HEAD:a") + git(project, "hash-object", "a"),
  );
  expect(link.lines.added).toEqual([{ first: 1, last: 1 }]);
});

test("a line copied from the diff passes in the snapshot, on disk and at a commit", async () => {
  const project = repository({});
  const files = {
    "latin.c": Buffer.from('puts("caf\xE9 cr\xE8me");\n', "latin1"),
    "gbk.c": Buffer.from('puts("\xD6\xD0\xCE\xC4\x81\x5C ok");\n', "latin1"),
    "nul.c": 'puts("naïve"); // a NUL: \0 here\n',
    "bom.c": '\uFEFFputs("marked");\n',
  };
  commit(project, files);
  const { change } = await findSubject(project, { commit: "HEAD" });
  const { diff } = await readChange(project, change);
  const { source } = await snapshotOf(project, { change });
  for (const each of [source, await workingTree(project), await commitTree(project, "HEAD")]) {
    for (const path of Object.keys(files)) {
      const quote = diff.split(`+++ b/${path}\n`)[1].split("\n")[1].slice(1);
      expect(await statusIn(each, path, quote)).toBe("exact");
    }
    expect(await statusIn(each, "latin.c", 'puts("café crème");')).toBe("exact");
    expect(await statusIn(each, "latin.c", 'puts("cafe creme");')).toBe("misquoted");
  }
});

test("a submodule's edits and its bump are shown, or it is said to be unreviewed", async () => {
  const project = repository({});
  git(
    project,
    "-c",
    "protocol.file.allow=always",
    "submodule",
    "add",
    repository({ a: "1\n" }),
    "sub",
  );
  commit(project, {});
  writeFiles(project, { "sub/a": "2\n" });
  expect((await readChange(project, uncommitted)).diff).toContain(
    "+++ b/sub/a\n@@ -1 +1 @@\n-1\n+2",
  );

  commit(join(project, "sub"), {});
  commit(project, {});
  const { change } = await findSubject(project, { commit: "HEAD" });
  expect(fates(await readChange(project, change))).toEqual({ "sub/a": "shown" });
  const text = git(project, "show");
  expect(fates(await readChange(project, { kind: "patch", text }))).toEqual({ sub: "submodule" });
  git(project, "submodule", "deinit", "--all");
  expect(fates(await readChange(project, change))).toEqual({ sub: "submodule" });
});

test.each(["--sparse-index", "--no-sparse-index"])(
  "a change outside the cone can be quoted (%s)",
  async (flag) => {
    const project = repository({ "in/a": "1\n", "out/b": "1\n", "out/same": "1\n" });
    git(project, "switch", "--create", "work");
    commit(project, { "out/b": "const two = 2;\n" });
    git(project, "sparse-checkout", "set", "--cone", flag, "in");
    writeFiles(project, { "in/a": "2\n" });
    const { change } = await findSubject(project, { base: "main" });
    expect(fates(await readChange(project, change))).toEqual({ "in/a": "shown", "out/b": "shown" });
    const { source } = await snapshotOf(project, { change });
    expect(await statusIn(source, "out/b", "const two = 2;")).toBe("exact");
  },
);

describe("commits", () => {
  test("a commit's snapshot knows nothing that came later", async () => {
    const project = repository({ a: "1\n" });
    commit(project, { a: "2\n" }, "Make it two");
    commit(project, { a: "3\n", later: "" }, "Later");
    writeFiles(project, { loose: "" });
    const { change, facts } = await findSubject(project, { commit: "HEAD~" });
    const { root, source } = await snapshotOf(project, { change, history: true });
    expect(filesIn(root)).toEqual(["_tribunal/history.txt", "a"]);
    expect((await source.read("a")).text).toBe("2\n");
    expect((await source.read("_tribunal/history.txt")).text).not.toContain("Later");
    expect(facts.messages).toEqual(["Make it two"]);

    const first = await findSubject(project, { commit: "HEAD~2" });
    expect((await readChange(project, first.change)).files).toMatchObject([{ status: "added" }]);
  });

  test("a local main that trails its remote brings in nobody else's work", async () => {
    const origin = repository({ a: "1\n" });
    const project = scratch();
    git(project, "clone", origin, ".");
    commit(origin, { theirs: "1\n" });
    git(project, "fetch");
    git(project, "switch", "--create", "work", "origin/main");
    commit(project, { mine: "1\n" });
    const read = async (naming) => {
      const { change, notes } = await findSubject(project, naming);
      return [Object.keys(fates(await readChange(project, change))), notes.length];
    };
    expect(await read({ base: "main" })).toEqual([["mine"], 1]);
    expect(await read({ range: "main.." })).toEqual([["mine"], 1]);
    expect(await read({ range: "main..origin/main" })).toEqual([["theirs"], 0]);
  });
});

test.each([
  ["a/x y b/x y\n", 1],
  ["src/x src/x\n", 0],
  ["src/x lib/y\nrename from src/x\nrename to lib/y\n", 0],
  ['"a/\\303" b/y\nrename from "\\303"\nrename to y\n', 1],
  ["a/one/x b/two/x\n", 2],
])("the header %j has %i folders of prefix", (header, depth) => {
  expect(readSeries(`diff --git ${header}`).depth).toBe(depth);
});

test("a temporary folder that is missing is named", async () => {
  const project = scratch();
  vi.stubEnv("TMPDIR", join(project, "none"));
  onTestFinished(() => vi.unstubAllEnvs());
  const reading = readChange(project, uncommitted);
  await expect(reading).rejects.toThrow(/temporary folder .*none does not exist/);
});

test("a file of Git LFS is changed only if it is not what its pointer names", async () => {
  const rows = "a,b\n1,2\n";
  const oid = createHash("sha256").update(rows).digest("hex");
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${oid}\nsize 8\n`;
  const project = repository({ "same.csv": pointer, "edited.csv": pointer });
  writeFiles(project, { "same.csv": rows, "edited.csv": rows.replace("2", "3") });
  const { files } = await readChange(project, uncommitted);
  expect(files.map(({ path }) => path)).toEqual(["edited.csv"]);
});
