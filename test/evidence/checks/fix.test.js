import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { applyEdits } from "../../../src/evidence/checks/fix.ts";
import { unmaskPatch } from "../../../src/evidence/secrets/patch.ts";
import { repository, scratch } from "../../support/scratch.js";
import { snapshotOf } from "../../support/snapshot.js";

const fix = async (project, ...edits) => applyEdits(await snapshotOf(project), project, edits);
const gitApply = (cwd, input) => execFileSync("git", ["apply"], { cwd, input, stdio: "pipe" });

test.each([
  ["CRLF", "a.js", "one\r\ntwo\r\nend\r\n", "one\ntwo", "1\n2\n3", "1\r\n2\r\n3\r\nend\r\n"],
  ["mixed endings", "a.js", "one\r\ntwo\nend\r\n", "two", "2\n3", "one\r\n2\n3\nend\r\n"],
  ["no final newline", "a.js", "one\ntwo", "two", "2", "one\n2"],
  ["a byte order mark", "a.js", "\uFEFFone\ntwo\n", "two", "2", "\uFEFFone\n2\n"],
  ["a dollar in the new text", "a.js", "one\n", "one", "$& $1", "$& $1\n"],
  ["nothing left", "a.js", "one\n", "one\n", "", ""],
  ["an odd name", 'my "café"/a b.js', "one\n", "one", "1", "1\n"],
  ["a name that seats see otherwise", "AGENTS.md", "one\n", "one", "1", "1\n"],
])("git applies the patch of a file with %s", async (_, path, text, find, replace, fixed) => {
  const project = scratch({ [path]: text });
  const { patch } = await fix(project, { path, find, replace });
  expect(readFileSync(join(project, path), "utf8")).toBe(text);
  gitApply(project, patch);
  expect(readFileSync(join(project, path), "utf8")).toBe(fixed);
});

test.each([
  ["pool: 5", "pool: 6", "as stored"],
  ["port: 1", "port: 2", "as stored"],
  ["user: shop", "user: cart", "unmasked"],
  ["password:", "passphrase:", "unmasked"],
])("beside a secret, the patch from %j to %j applies %s", async (find, replace, how) => {
  const text = "port: 1\r\nuser: shop\r\npassword: swordfish\r\npool: 5\r\nwait: 9\r\n";
  const project = join(repository({ "app/größe.yml": text }), "app");
  const { patch } = await fix(project, { path: "größe.yml", find, replace });
  expect(patch).not.toContain("swordfish");
  gitApply(project, how === "unmasked" ? await unmaskPatch(patch, project) : patch);
  expect(readFileSync(join(project, "größe.yml"), "utf8")).toBe(text.replace(find, replace));
});

test.each([".", "app"])("the patch of a subfolder applies from %s", async (folder) => {
  const top = repository({ "app/a.js": "one\ntwo\n", "app/b.js": "b\n" });
  const { patch } = await fix(
    join(top, "app"),
    { path: "a.js", find: "one", replace: "1" },
    { path: "./b.js", find: "b", replace: "c" },
    { path: "a.js", find: "two", replace: "2" },
  );
  gitApply(join(top, folder), patch);
  const texts = ["a.js", "b.js"].map((name) => readFileSync(join(top, "app", name), "utf8"));
  expect(texts).toEqual(["1\n2\n", "c\n"]);
});

test.each([
  ["a.js", "b", "The text to replace is not in a.js."],
  ["a.js", "aa", "The text to replace is more than once in a.js."],
  ["a.js", "", "The text to replace is more than once in a.js."],
  ["a.js", "x", "Its edits change nothing."],
  ["../a.js", "a", "../a.js names no single file of the project."],
  [".env", "a", ".env names no single file of the project."],
  ["old.c", "a", "old.c is not UTF-8 text, so no patch is made for it."],
])("a fix of %s that finds %j does not apply", async (path, find, why) => {
  const project = scratch({ "a.js": "aaax", ".env": "a", "old.c": Buffer.from("aé", "latin1") });
  expect(await fix(project, { path, find, replace: "x" })).toEqual({ applies: false, why });
});

test("an edit that finds nothing makes a new file, beside one of the same name", async () => {
  const project = scratch({ "src/roles.js": "old\n" });
  const made = { path: "./lib/roles.js", find: "", replace: "new\n" };
  const { patch, files } = await fix(project, made, { ...made, path: "roles.js" });
  expect([...files.keys()]).toEqual(["lib/roles.js", "roles.js"]);
  gitApply(project, patch);
  expect(readFileSync(join(project, "lib/roles.js"), "utf8")).toBe("new\n");
});

test.each([
  "../b.js",
  "/b.js",
  ".git/hooks/pre-commit",
  ".env",
  "src",
  "src/a.js/b.js",
  "out/b.js",
])("no file is made at %s", async (path) => {
  const project = scratch({ "src/a.js": "a", ".env": "a" });
  symlinkSync(scratch(), join(project, "out"));
  expect(await fix(project, { path, find: "", replace: "x" })).toMatchObject({ applies: false });
});
