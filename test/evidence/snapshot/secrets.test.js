import { execFileSync } from "node:child_process";
import { chmodSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { MASKS } from "../../../src/evidence/secrets/mask.ts";
import { openSnapshot } from "../../../src/evidence/snapshot/snapshot.ts";
import { namedSecrets } from "../../support/named-secrets.js";
import { git, repository, scratch, writeFiles } from "../../support/scratch.js";
import { awsSecret, keys, privateKeyLines } from "../../support/secrets.js";
import { filesIn, snapshotOf } from "../../support/snapshot.js";

afterEach(() => vi.unstubAllEnvs());

const read = ({ root }, path) => readFileSync(join(root, path), "utf8");
const password = ["k9Xw", "2mQz7"].join("");

describe("masks", () => {
  test("the search finds the file of every kind of secret", async () => {
    const forms = [
      ...Object.values(keys),
      `aws_secret_access_key ${awsSecret}`,
      "mysql://shop:swordfish@db/orders",
      privateKeyLines.join("\n"),
    ];
    // Each secret is made unlike the others, or finding one would mask them all.
    const named = namedSecrets.flatMap(([path, text], file) =>
      (text.match(/«/g) ?? []).map((_, kept) => {
        let index = 0;
        const only = (_all, secret) => (index++ === kept ? `${secret}${file}a${kept}` : "changeme");
        return [`${file}-${kept}/${path}`, text.replace(/«(.*?)»/g, only)];
      }),
    );
    const files = Object.fromEntries([...forms.map((text, at) => [`form-${at}`, text]), ...named]);
    const { masked } = await snapshotOf(scratch(files));
    expect(masked).toEqual({ files: Object.keys(files).sort(), count: Object.keys(files).length });
  });

  test("a password has one mask wherever it stands, and the project still runs", async () => {
    const project = scratch({
      "db.json": JSON.stringify({ password }),
      "check.cjs": `console.log(require("./db.json").password === "${password}")`,
    });
    const snapshot = await snapshotOf(project, { extras: { "log.txt": `Tried ${password}.` } });
    const [mask] = read(snapshot, "db.json").match(MASKS);

    expect(snapshot.masked).toEqual({ count: 1, files: ["check.cjs", "db.json"] });
    expect(String(execFileSync(process.execPath, [join(snapshot.root, "check.cjs")]))).toBe(
      "true\n",
    );
    expect(read(snapshot, "_tribunal/log.txt")).toBe(`Tried ${mask}.`);

    await (await openSnapshot(snapshot.folder)).add({ "later.txt": password });
    expect(read(snapshot, "_tribunal/later.txt")).toBe(mask);
  });

  test("a password that code names is masked in the other files too", async () => {
    const project = scratch({ "a.py": `password = "${password}+"`, "b.json": `["${password}+"]` });
    expect((await snapshotOf(project)).masked).toEqual({ count: 1, files: ["a.py", "b.json"] });
  });

  test("old and staged texts are masked, each secret its own way, and none is kept", async () => {
    const project = repository({ "db.yml": "password: swordfish\n" });
    writeFiles(project, { "db.yml": "password: marlinspike\n" });
    git(project, "add", "db.yml");
    writeFiles(project, { "db.yml": "" });
    const snapshot = await snapshotOf(project, { change: { kind: "staged" } });

    const texts = [await snapshot.source.readBefore("db.yml"), read(snapshot, "db.yml")];
    expect(new Set(texts.map((text) => /^password: (masked\w+)\n$/.exec(text)[1])).size).toBe(2);
    for (const path of filesIn(snapshot.folder)) {
      expect(readFileSync(join(snapshot.folder, path), "utf8"), path).not.toMatch(/swordf|marlin/);
    }
  });

  test("a masked file that was changed is restored with its mask", async () => {
    const snapshot = await snapshotOf(scratch({ "a.js": `login("${keys.github}");` }));
    const masked = read(snapshot, "a.js");
    expect(await snapshot.changed()).toEqual([]);

    chmodSync(join(snapshot.root, "a.js"), 0o644);
    writeFileSync(join(snapshot.root, "a.js"), "edited");
    await snapshot.restore();
    expect([read(snapshot, "a.js"), await snapshot.changed()]).toEqual([masked, []]);
  });
});

describe("what is withheld", () => {
  const run = "20260314-093012-4f2a9c";
  const record = { "review-ash.md": "", "review-ash.prompt.md": "", "check-W1.js": "" };
  const under = (folder, files) =>
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));

  test("records go, with or without their marker, and the user's files beside them stay", async () => {
    const project = repository({
      ...under("docs", { ...record, [`.run-${run}`]: "", "guide.md": "", "app.js": "" }),
      ...under("copy", { ...record, "verdict.json": JSON.stringify({ format: 1, run }, null, 2) }),
      ...under("court", { "verdict.json": "{}", "brief.md": "" }),
    });
    expect(filesIn((await snapshotOf(project)).root)).toEqual([
      "court/brief.md",
      "court/verdict.json",
      "docs/app.js",
      "docs/guide.md",
    ]);
  });

  test.each([
    ["git-crypt", "cat", []],
    ["hide", "tr a-y b-z", []],
    ["tidy", "tr -d ,", ["plan.txt"]],
  ])("under the filter %s, which runs %s, seats see %j", async (filter, command, seen) => {
    const inner = repository({ ".gitattributes": `plan.txt filter=${filter}\n` });
    git(inner, "config", `filter.${filter}.clean`, command);
    writeFiles(inner, { "plan.txt": "Sell the company, on Monday.\n" });
    git(inner, "add", "plan.txt");
    utimesSync(join(inner, "plan.txt"), 1, 1);
    expect(filesIn((await snapshotOf(inner)).root)).toEqual([".gitattributes", ...seen]);
  });

  test("an encrypted file cannot be named, from inside its project or outside", async () => {
    const project = repository({ ".gitattributes": "*.txt filter=git-crypt\n", "a.txt": "plain" });
    for (const from of [project, scratch()]) {
      const taking = snapshotOf(from, { files: [join(project, "a.txt")] });
      await expect(taking).rejects.toThrow("git stores it encrypted");
    }
  });

  test("of a home folder that is a repository, only tracked files are taken", async () => {
    const home = repository({ ".bashrc": "" });
    writeFiles(home, { "taxes.txt": "" });
    vi.stubEnv("HOME", home);
    expect(filesIn((await snapshotOf(home)).root)).toEqual([".bashrc"]);
  });

  test("the home folder, or one above it, cannot be named whole", async () => {
    const home = join(scratch({ "ada/taxes.txt": "" }), "ada");
    vi.stubEnv("HOME", home);
    for (const plan of [{ files: [home] }, { include: [dirname(home)] }]) {
      await expect(snapshotOf(scratch(), plan)).rejects.toThrow("your whole home folder");
    }
  });

  test("another user's repository is refused, with the way to trust it", async () => {
    const project = repository({ a: "" });
    const real = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();
    const tools = scratch({
      git: `#!/bin/sh\nGIT_TEST_ASSUME_DIFFERENT_OWNER=1 exec ${real} "$@"\n`,
    });
    chmodSync(join(tools, "git"), 0o755);
    vi.stubEnv("PATH", tools);
    vi.stubEnv("HOME", tools);
    vi.stubEnv("GIT_CONFIG_NOSYSTEM", "1");
    await expect(snapshotOf(project)).rejects.toMatchObject({
      message: expect.stringContaining("belongs to another user"),
      next: expect.stringContaining(`safe.directory ${project}`),
    });
  });
});
