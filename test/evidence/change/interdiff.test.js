import { chmodSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { interdiff } from "../../../dist/evidence/change/interdiff.js";
import { readChange } from "../../../dist/evidence/change/read-change.js";
import { git, repository, writeFiles } from "../../support/scratch.js";

const lines = (edits = {}, end = "\n") =>
  Array.from({ length: 30 }, (_, n) => (edits[n] ?? `line ${n}`) + end).join("");

/** What is new after `edit`, in uncommitted work that edits `a.txt` and adds `né w.txt`. */
async function newsAfter(edit, end) {
  const project = repository({ "a.txt": lines({}, end), "b.txt": "b\n" });
  writeFiles(project, { "a.txt": lines({ 5: "mine" }, end), "né w.txt": lines() });
  const earlier = await readChange(project, { kind: "uncommitted" });
  const write = (files) => writeFiles(project, files);
  const rebase = (base, result) => {
    write({ "a.txt": base });
    git(project, "commit", "--message=Upstream", "a.txt");
    write({ "a.txt": result });
  };
  edit({ write, rebase, at: (path) => join(project, path) });
  const compare = ({ readBase }, files, diff) => interdiff(earlier, { diff, files }, readBase);
  const { consulted } = await readChange(project, { kind: "uncommitted" }, undefined, compare);
  const signed = consulted.diff.split("\n").filter((line) => /^[-+](?!--|\+\+)/.test(line));
  return { files: [...consulted.lost.keys()], signed, diff: consulted.diff };
}

test.each([
  [
    "one more line of a new file",
    ({ write }) => write({ "né w.txt": lines({ 9: "x" }) }),
    ["-line 9", "+x"],
  ],
  ["an edit that is taken back", ({ write }) => write({ "a.txt": lines() }), ["-mine", "+line 5"]],
  ["a file that joins the change", ({ write }) => write({ "b.txt": "c\n" }), ["-b", "+c"]],
  ["a rebase", ({ rebase }) => rebase(`top\n${lines()}`, `top\n${lines({ 5: "mine" })}`), []],
  [
    "an edit that the base took in",
    ({ rebase }) => rebase(lines({ 5: "mine" }), lines({ 5: "mine" })),
    [],
  ],
  [
    "a rebase that hides an edit",
    ({ rebase }) => rebase(`top\n${lines()}`, `top\n${lines({ 5: "mine", 20: "x" })}`),
    ["-line 20", "+x"],
  ],
  [
    "a conflict",
    ({ rebase }) => rebase(lines({ 5: "theirs" }), lines({ 5: "mine" })),
    ["-theirs", "+mine"],
  ],
])("%s", async (_, edit, signed) => {
  expect((await newsAfter(edit)).signed).toEqual(signed);
});

test("lines that end in CRLF compare alike", async () => {
  const edit = ({ write }) => write({ "a.txt": lines({ 5: "mine", 20: "x" }, "\r\n") });
  expect((await newsAfter(edit, "\r\n")).signed).toEqual(["-line 20\r", "+x\r"]);
});

test("a new mode, a new name and a file that is gone are all news", async () => {
  expect((await newsAfter(({ at }) => chmodSync(at("a.txt"), 0o755))).diff).toContain("new mode");
  const renamed = await newsAfter(({ at }) => renameSync(at("né w.txt"), at("z.txt")));
  expect(renamed.files).toEqual(["z.txt", "né w.txt"]);
  expect((await newsAfter(({ at }) => rmSync(at("né w.txt")))).diff).toContain("deleted file");
});

test("a file is named as a seat must cite it", async () => {
  const { diff } = await newsAfter(({ write }) => write({ "né w.txt": lines({ 0: "other" }) }));
  expect(diff).toMatch(/^diff --git a\/né w.txt b\/né w.txt\n.*\n\+\+\+ b\/né w.txt\n@@ /);
});
