import { chmodSync, existsSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { namesOf } from "../../../src/evidence/snapshot/alias.ts";
import { takeSnapshot } from "../../../src/evidence/snapshot/snapshot.ts";
import { git, repository, scratch, writeFiles } from "../../support/scratch.js";
import { filesIn, planFor, snapshotOf, sparse, textOf, unlock } from "../../support/snapshot.js";

const inputError = (words) => ({ code: "input", message: expect.stringContaining(words) });

describe("what it holds", () => {
  test("files are as they were on disk, whatever is edited later", async () => {
    const project = repository({ ".gitignore": "out\n", "a.js": "committed" });
    writeFiles(project, { "a.js": "edited", "src/new.js": "new", "out/b.js": "built" });
    const snapshot = await snapshotOf(project);
    writeFiles(project, { "a.js": "later" });

    expect(filesIn(snapshot.root)).toEqual([".gitignore", "a.js", "src/new.js"]);
    expect(await textOf(snapshot, "a.js")).toBe("edited");
    expect(await snapshot.source.leftOut("out/b.js")).toContain("ignored");
    expect(await snapshot.source.leftOut("out/invented.js")).toBeUndefined();
  });

  test("a project that is large enough to be copied on several threads arrives whole", async () => {
    const paths = Array.from({ length: 2001 }, (_, index) => `${index % 7}/${index}`).sort();
    const snapshot = await snapshotOf(
      scratch(Object.fromEntries(paths.map((path) => [path, path]))),
    );
    expect(paths.map((path) => readFileSync(join(snapshot.root, path), "utf8"))).toEqual(paths);

    // Files that were touched are compared by hash.
    unlock(snapshot);
    expect(await snapshot.changed()).toEqual([]);
  });

  test("nothing in it is writable, and scripts stay executable", async () => {
    const project = scratch({ "bin/run": "", "a.js": "" });
    chmodSync(join(project, "bin/run"), 0o755);
    const { root } = await snapshotOf(project);
    const modes = ["", "bin", "bin/run", "a.js"].map(
      (path) => statSync(join(root, path)).mode & 0o700,
    );
    expect(modes).toEqual([0o500, 0o500, 0o500, 0o400]);
  });

  test("secret and oversized files are left out, listed and unreadable", async () => {
    const project = repository({ ".env": "KEY=1", ".env.example": "KEY=" });
    sparse(project, ["dump.sql"], 10 * 2 ** 20 + 1);
    const snapshot = await snapshotOf(project);

    expect(filesIn(snapshot.root)).toEqual([".env.example"]);
    expect(snapshot.leftOut).toEqual([
      { path: ".env", why: "it holds secrets by convention" },
      { path: "dump.sql", why: "it is over 10 MB" },
    ]);
    expect(await snapshot.source.read(".env")).toMatchObject({ kind: "unreadable" });
  });

  test("links within the project lead into the snapshot, and no other link is made", async () => {
    const project = scratch({ "AGENTS.md": "rules", "lib/a.js": "a", ".env": "KEY=1" });
    const links = {
      notes: "AGENTS.md",
      vendor: join(project, "lib"),
      key: ".env",
      loop: "loop",
      ".github": "lib",
      away: join(scratch({ a: "private" }), "a"),
    };
    for (const [path, target] of Object.entries(links)) symlinkSync(target, join(project, path));
    const snapshot = await snapshotOf(project);
    writeFiles(project, { "lib/a.js": "later" });

    expect(await textOf(snapshot, "notes")).toBe("rules");
    expect(readFileSync(join(snapshot.root, "vendor/a.js"), "utf8")).toBe("a");
    expect(readdirSync(snapshot.root)).toEqual(["AGENTS.md.inert", "lib", "notes", "vendor"]);
    expect(await snapshot.source.read("away")).toEqual({ kind: "out-of-bounds" });
    expect(await snapshot.changed()).toEqual([]);
  });

  test("the history and extras are files to cite, with secrets masked", async () => {
    const token = `ghp_${"wJ8kQ2mZ5".repeat(4)}`;
    const project = repository({ a: "" });
    git(project, "commit", "--all", "--amend", `--message=Use ${token}`);
    const snapshot = await snapshotOf(project, {
      history: true,
      extras: { "brief.md": `Is ${token} safe?` },
    });

    expect(await textOf(snapshot, "_tribunal/brief.md")).toMatch(/^Is masked_secret_\w+ safe\?$/);
    expect(await textOf(snapshot, "_tribunal/history.txt")).toContain("Use masked_secret_");
  });

  test("a project that is itself a folder of logins shows none", async () => {
    const home = scratch({ ".aws/credentials": "private", ".aws/config": "" });
    expect(filesIn((await snapshotOf(join(home, ".aws"))).root)).toEqual(["config"]);
  });

  test("a store inside the project is not copied into itself", async () => {
    const project = repository({ a: "" });
    const store = join(project, "store");
    writeFiles(store, { "runs/1/answer.md": "another seat's words" });
    const plan = planFor(project, { include: ["."] });
    const { root } = await takeSnapshot(plan, join(store, "snapshots/1"), store);
    expect(filesIn(root)).toEqual(["a"]);
  });

  test("each candidate is applied in a folder of its own", async () => {
    const patch = (line) => `--- a/a.js\n+++ b/a.js\n@@ -1 +1 @@\n-old\n+${line}\n`;
    const project = scratch({ "a.js": "old\n", "CLAUDE.md": "" });
    const snapshot = await snapshotOf(project, {
      candidates: { one: patch("1"), two: patch("2") },
    });

    expect(await textOf(snapshot, "a.js")).toBe("old\n");
    expect(await textOf(snapshot, "_tribunal/candidates/one/a.js")).toBe("1\n");
    expect(await textOf(snapshot, "_tribunal/candidates/two/a.js")).toBe("2\n");
    expect(filesIn(snapshot.root)).toContain("_tribunal/candidates/two/CLAUDE.md.inert");
  });

  test("a name cannot lead out of the snapshot", async () => {
    for (const plan of [{ extras: { "../a": "" } }, { candidates: { "../..": "" } }]) {
      await expect(snapshotOf(scratch(), plan)).rejects.toMatchObject(
        inputError("cannot be the name"),
      );
    }
  });
});

describe("files that a CLI would load", () => {
  const loaded = [
    ...[
      "AGENTS.md",
      "AGENTS.override.md",
      "deep/er/agents.MD",
      "CLAUDE.local.md",
      "GEMINI.md",
      "QWEN.md",
    ],
    ...[
      ".claude/settings.json",
      "app/.Codex/config.toml",
      ".gemini/settings.json",
      ".grok/hooks/a.json",
    ],
    ...[
      ".opencode/plugin/a.js",
      "opencode.jsonc",
      ".qwen/settings.json",
      ".agents/skills/a/SKILL.md",
    ],
    ...[".mcp.json", ".github/hooks/a.json", ".github/copilot-instructions.md", ".vscode/mcp.json"],
  ];

  test("they are there under other names, and are cited by their real ones", async () => {
    const plain = [".github/workflows/ci.yml", "src/hooks/a.js", "docs/my-agents.md"];
    const project = scratch(Object.fromEntries([...loaded, ...plain].map((path) => [path, path])));
    const snapshot = await snapshotOf(project);

    expect([...snapshot.source.aliases.values()].sort()).toEqual(loaded.toSorted());
    for (const path of loaded) {
      expect(existsSync(join(snapshot.root, path))).toBe(false);
      expect(await textOf(snapshot, path)).toBe(path);
    }
  });

  test("no two paths get one alias, and none lands among the extras", () => {
    const name = fc.constantFrom("AGENTS.md", ".claude", ".github", "hooks", "_tribunal", "a");
    const step = fc.tuple(name, fc.constantFrom("", ".inert", ".inert.inert"));
    const path = fc
      .array(step, { minLength: 1, maxLength: 2 })
      .map((steps) => steps.map((parts) => parts.join("")).join("/"));
    const distinct = fc.property(fc.uniqueArray(path, { minLength: 40 }), (paths) => {
      const aliases = paths.map((path) => namesOf("", path).alias);
      expect(new Set(aliases).size).toBe(paths.length);
      expect(aliases.filter((alias) => alias.startsWith("_tribunal/"))).toEqual([]);
    });
    fc.assert(distinct, { seed: 1, numRuns: 30 });
  });
});

describe("paths that the user names", () => {
  test("outside files and folders are copied in, also two of one name", async () => {
    const outside = scratch({
      "a/plan.md": "first",
      "b/plan.md": "second",
      "notes/x.md": "x",
      "notes/.env": "",
    });
    const files = ["a/plan.md", "b/plan.md", "notes"].map((path) => join(outside, path));
    const snapshot = await snapshotOf(scratch(), { files });

    expect(snapshot.named).toEqual([
      "_tribunal/files/plan.md",
      "_tribunal/files-2/plan.md",
      "_tribunal/files/notes",
    ]);
    expect(await textOf(snapshot, snapshot.named[1])).toBe("second");
    expect(filesIn(join(snapshot.root, snapshot.named[2]))).toEqual(["x.md"]);
  });

  test("--no-project leaves only what was named, and the extras", async () => {
    const project = repository({ "AGENTS.md": "", "src/a.js": "", "other.js": "" });
    const files = [join(project, "AGENTS.md"), join(project, "src")];
    const snapshot = await snapshotOf(project, {
      wholeProject: false,
      files,
      extras: { "brief.md": "" },
    });
    expect(filesIn(snapshot.root)).toEqual(["AGENTS.md.inert", "_tribunal/brief.md", "src/a.js"]);
    expect(snapshot.named).toEqual(["AGENTS.md.inert", "src"]);
  });

  test("--include and --file add ignored paths, but no secret file in them", async () => {
    const project = repository({ ".gitignore": "out\n*.log\n" });
    writeFiles(project, { "out/a.log": "", "out/tls.key": "", "b.log": "", "c.log": "" });
    const snapshot = await snapshotOf(project, {
      include: ["out/"],
      files: [join(project, "b.log")],
    });
    expect(filesIn(snapshot.root)).toEqual([".gitignore", "b.log", "out/a.log"]);
  });

  test("an outside folder's files are secret by where they lie, not only by name", async () => {
    const home = scratch({ ".ssh/keys/deploy": "private" });
    const taking = snapshotOf(scratch(), { include: [join(home, ".ssh/keys")] });
    await expect(taking).rejects.toMatchObject(inputError("holds secrets"));
  });

  test.each([
    ["missing.js", "does not exist"],
    [".env", "holds secrets"],
    ["settings", "holds secrets"],
    [".git/config", "holds secrets"],
    [".git", "holds secrets"],
    ["away", "leaves the project"],
  ])("--file %s is refused, and nothing is left behind", async (path, words) => {
    const project = repository({ ".env": "KEY=1" });
    symlinkSync(".env", join(project, "settings"));
    symlinkSync(scratch(), join(project, "away"));
    const folder = join(scratch(), "snapshot");
    const taking = takeSnapshot(planFor(project, { files: [join(project, path)] }), folder);
    await expect(taking).rejects.toMatchObject(inputError(words));
    expect(existsSync(folder)).toBe(false);
  });
});
