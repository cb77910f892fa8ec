import {
  existsSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import {
  openSnapshot,
  removeSnapshot,
  takeSnapshot,
} from "../../../src/evidence/snapshot/snapshot.ts";
import { scratch, writeFiles } from "../../support/scratch.js";
import { filesIn, planFor, snapshotOf, sparse, textOf, unlock } from "../../support/snapshot.js";

describe("refusals", () => {
  test("a project over 4 GB is refused, with the limit named", async () => {
    const project = scratch();
    sparse(
      project,
      Array.from({ length: 410 }, (_, index) => `${index}.bin`),
      10 * 2 ** 20,
    );
    await expect(snapshotOf(project)).rejects.toMatchObject({
      code: "limit",
      message: expect.stringContaining("4 GB"),
    });
  });

  test("a store that cannot be written is a store error", async () => {
    const folder = join(scratch({ file: "" }), "file/snapshot");
    await expect(takeSnapshot(planFor(scratch()), folder)).rejects.toMatchObject({ code: "store" });
  });
});

describe("its life", () => {
  test("it opens again as it was, with what was added, until it is removed", async () => {
    const snapshot = await snapshotOf(scratch({ "GEMINI.md": "rules" }));
    const extras = { "checks/tests.txt": "3 passed" };
    await Promise.all([snapshot.add(extras), snapshot.add(extras), snapshot.add({ "b.md": "b" })]);
    const opened = await openSnapshot(snapshot.folder);

    expect(opened.source.paths).toEqual([
      "GEMINI.md",
      "_tribunal/checks/tests.txt",
      "_tribunal/b.md",
    ]);
    expect(snapshot.source.paths).toEqual(opened.source.paths);
    expect(await textOf(opened, "_tribunal/checks/tests.txt")).toBe("3 passed");
    expect(await opened.changed()).toEqual([]);

    await removeSnapshot(snapshot.folder);
    expect(existsSync(snapshot.folder)).toBe(false);
    expect(await openSnapshot(snapshot.folder)).toBeUndefined();
  });

  test("one that was never completed does not open, and is taken afresh", async () => {
    const folder = scratch({ "project/half.js": "" });
    expect(await openSnapshot(folder)).toBeUndefined();
    expect(filesIn((await takeSnapshot(planFor(scratch({ a: "" })), folder)).root)).toEqual(["a"]);
  });

  test("edits, additions and removals are found and undone, even with size and time kept", async () => {
    const project = scratch({ a: "1", b: "2", "x/c": "3", "y/c": "4", same: "5" });
    const snapshot = await snapshotOf(project, { extras: { "brief.md": "Why?" } });
    const at = (path) => join(snapshot.root, path);
    const { atime, mtime } = statSync(at("a"));
    unlock(snapshot);
    writeFiles(snapshot.root, { a: "9", "new/d": "", "_tribunal/brief.md": "How?" });
    utimesSync(at("a"), atime, mtime);
    rmSync(at("b"));
    for (const [from, to] of ["xz", "yx", "zy"]) renameSync(at(from), at(to));

    expect(await snapshot.changed()).toEqual(["_tribunal/brief.md", "a", "b", "new", "x/c", "y/c"]);
    await snapshot.restore();
    expect(await snapshot.changed()).toEqual([]);
    expect(await textOf(snapshot, "a")).toBe("1");
  });

  test("restoring writes nothing through a link that took a folder's place", async () => {
    const snapshot = await snapshotOf(scratch({ "lib/a": "1" }));
    const elsewhere = scratch();
    unlock(snapshot);
    rmSync(join(snapshot.root, "lib"), { recursive: true });
    symlinkSync(elsewhere, join(snapshot.root, "lib"));

    await snapshot.restore();
    expect(readdirSync(elsewhere)).toEqual([]);
    expect(await textOf(snapshot, "lib/a")).toBe("1");
  });

  test("a file whose original has changed too cannot be restored", async () => {
    const project = scratch({ a: "1" });
    const snapshot = await snapshotOf(project);
    unlock(snapshot);
    writeFiles(snapshot.root, { a: "2" });
    writeFiles(project, { a: "3" });
    await expect(snapshot.restore()).rejects.toMatchObject({ next: "Start a new run." });
  });
});
