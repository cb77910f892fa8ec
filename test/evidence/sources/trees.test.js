import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { verifyCitations } from "../../../src/evidence/citations/verify.ts";
import { commitTree } from "../../../src/evidence/sources/commit-tree.ts";
import { workingTree } from "../../../src/evidence/sources/working-tree.ts";
import { limits } from "../../../src/system/limits.ts";
import { git, repository, scratch, writeFiles } from "../../support/scratch.js";

const quote = "charge(café);";

async function statuses(source, paths) {
  const citations = paths.map((path) => ({ path, lines: "1", quote }));
  const checked = await verifyCitations(source, citations);
  return Object.fromEntries(checked.map(({ status }, at) => [paths[at], status]));
}

async function expectStatuses(source, expected) {
  expect(await statuses(await source, Object.keys(expected))).toEqual(expected);
}

describe.each([
  ["the working tree", workingTree],
  ["a commit", (cwd) => commitTree(cwd, "HEAD")],
])("%s", (_, open) => {
  test("gives text, and withholds binary, huge, secret and outside files", async () => {
    const outside = scratch({ "pay.js": quote });
    const project = repository({
      "src/my pay.js": quote,
      "windows.js": `\uFEFF${quote}\r\n`,
      "empty.js": "",
      "logo.png": Buffer.from([0x89, 0, 0xff]),
      "huge.txt": "a".repeat(limits.fileBytes + 1),
      ".env": quote,
    });
    const links = {
      "inside.js": "src/my pay.js",
      "outside.js": join(outside, "pay.js"),
      "settings.txt": ".env",
      "loop.js": "loop.js",
      vendor: outside,
    };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(project, name));
    git(project, "add", "--all");
    git(project, "commit", "--message=Link");

    await expectStatuses(open(project), {
      [join(project, "src/my pay.js")]: "exact",
      "windows.js": "exact",
      "inside.js": "exact",
      "empty.js": "misquoted",
      "logo.png": "unreadable",
      "huge.txt": "unreadable",
      ".env": "unreadable",
      "settings.txt": "unreadable",
      "loop.js": "unreadable",
      "outside.js": "out-of-bounds",
      "vendor/pay.js": "out-of-bounds",
      "nowhere.js": "missing",
      "no\0where.js": "missing",
    });
  });

  test("of a subfolder holds that folder only", async () => {
    const project = repository({ "api/pay.js": quote, "web.js": quote });
    expect((await open(join(project, "api"))).paths).toEqual(["pay.js"]);
  });
});

test("the working tree has today's edits, and a commit has its own day's", async () => {
  const project = repository({ "old.js": quote, ".gitignore": "dist\n" });
  writeFiles(project, { "old.js": "refund();", "new.js": quote, "dist/out.js": quote });

  await expectStatuses(workingTree(project), {
    "old.js": "misquoted",
    "new.js": "exact",
    "dist/out.js": "unreadable",
  });
  await expectStatuses(commitTree(project, "main"), { "old.js": "exact", "new.js": "missing" });
});

test("a folder that is no repository is a working tree", async () => {
  await expectStatuses(workingTree(scratch({ "src/pay.js": quote })), { "pay.js": "exact" });
});

test.each(["nowhere", "--all", ""])("the ref %j is refused by name", async (ref) => {
  await expect(commitTree(repository({}), ref)).rejects.toThrow(`no commit "${ref}"`);
});
