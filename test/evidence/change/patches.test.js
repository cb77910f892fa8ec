import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readChange } from "../../../src/evidence/change/read-change.ts";
import { findSubject } from "../../../src/evidence/change/subject.ts";
import { commit, git, repository, scratch, writeFiles } from "../../support/scratch.js";

const long = Array.from({ length: 20 }, (_, index) => `line ${index + 1}\n`).join("");

test("a patch cannot copy a secret file to a plain name", async () => {
  const text = "diff --git a/.env b/notes\nsimilarity index 100%\ncopy from .env\ncopy to notes\n";
  const reading = readChange(scratch({ ".env": "KEY=1\n" }), { kind: "patch", text });
  await expect(reading).rejects.toThrow("does not apply");
});

test("a patch gives the net change, however it was printed, and whether or not it is applied", async () => {
  const project = repository({ "src/old.js": long, "src/kept.js": long });
  git(project, "switch", "--create", "work");
  commit(project, { "src/old.js": `${long}more\n`, brief: "1\n", "new.js": "1\n" }, "Größe");
  git(project, "mv", "src/old.js", "src/moved.js");
  git(project, "rm", "brief");
  commit(project, { "new.js": "2\n", "src/kept.js": long.replace("line 5", "new\nline 5") });
  const printed = [
    git(project, "format-patch", "--stdout", "--cover-letter", "main"),
    git(project, "log", "-p", "main.."),
    git(project, "diff", "main", "HEAD~") + git(project, "diff", "HEAD~"),
    git(project, "diff", "-U0", "main"),
    git(project, "diff", "--no-prefix", "main"),
    git(project, "diff", "--src-prefix=old/", "--dst-prefix=new/", "main"),
  ];
  const expected = await readChange(project, { kind: "base", ref: "main" });
  for (const branch of ["work", "main"]) {
    git(project, "switch", branch);
    for (const text of printed)
      expect(await readChange(project, { kind: "patch", text })).toEqual(expected);
  }
  const patch = join(scratch(), "series");
  writeFileSync(patch, printed[0]);
  expect((await findSubject(project, { patch })).facts.messages).toEqual(["Größe", "Work"]);
});

test("a patch in colour is refused with that cause", async () => {
  const project = repository({ "a.js": "one\n" });
  writeFiles(project, { "a.js": "two\n" });
  const patch = join(scratch({ patch: git(project, "diff", "--color=always") }), "patch");
  await expect(findSubject(project, { patch })).rejects.toThrow("colour codes");
});
