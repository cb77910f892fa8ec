import { generateKeyPairSync } from "node:crypto";
import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { snapshotReader } from "../../../src/seats/api/snapshot-reader.ts";
import { readingTools } from "../../../src/seats/api/tools.ts";
import { scratch } from "../../support/scratch.js";

function toolsIn(root) {
  const { tools } = readingTools(snapshotReader(root, new AbortController().signal), () => {});
  return (name, input) => tools[name].execute(tools[name].inputSchema.parse(input));
}

const many = (count, make) => Array.from({ length: count }, (_, index) => make(index + 1));

test("read gives the lines asked for, however their numbers are typed", async () => {
  const use = toolsIn(scratch({ "a.js": "one\r\ntwo\r\nthree\r\n" }));
  expect(await use("read", { path: "./a.js", start: "2", end: 2 })).toBe("2\ttwo");
  expect(await use("read", { path: "a.js", start: null, end: null })).toBe(
    "1\tone\n2\ttwo\n3\tthree",
  );
  expect(await use("read", { path: "a.js", start: 9 })).toBe("a.js has only 3 lines.");
});

test("read stops at its cap and says where to go on", async () => {
  const use = toolsIn(scratch({ "a.js": many(9000, (n) => `line ${n}`).join("\n") }));
  const text = await use("read", { path: "a.js" });
  const next = Number(/start=(\d+)/.exec(text)[1]);
  expect(text.length).toBeLessThan(41_000);
  expect(text).toContain(`${next - 1}\tline ${next - 1}\n[The file has 9000 lines.`);
});

test("read says why it cannot show a file", async () => {
  const use = toolsIn(scratch({ "a.bin": "\0\0", ".env": "A=1" }));
  expect(await use("read", { path: "a.bin" })).toContain("it is binary");
  expect(await use("read", { path: ".env" })).toContain("holds secrets");
  expect(await use("read", { path: "b.js" })).toBe("b.js does not exist.");
});

test("code far into a long line can be found and read", async () => {
  const use = toolsIn(scratch({ "min.js": `${"é".repeat(50_000)}evil();\nnext` }));
  expect(await use("read", { path: "min.js" })).toMatch(
    /^1\té{2000} \[Read on with start=1 column=2001.]\n2\tnext$/,
  );
  expect(await use("search", { pattern: "evil" })).toMatch(
    /^min.js:1:\[From column 49901:] é{100}evil\(\);$/,
  );
  expect(await use("read", { path: "min.js", start: 1, end: 1, column: 50_001 })).toBe(
    "1\t[From column 50001:] evil();",
  );
});

test("search finds lines in hidden and ignored files too, by path and number", async () => {
  const files = { ".ignore": "src", "src/a b.js": "x\nlet Total;\n", ".ci/run": "total\r\n" };
  const use = toolsIn(scratch(files));
  expect(await use("search", { pattern: "total" })).toBe(
    ".ci/run:1:total\nsrc/a b.js:2:let Total;",
  );
  expect(await use("search", { pattern: "l$", path: ".ci/run" })).toBe(".ci/run:1:total");
  expect(await use("search", { pattern: "--version" })).toBe("Nothing matches.");
  expect(await use("search", { pattern: "(" })).toContain("unclosed group");
});

test("search sees the text that read shows, whatever bytes the file holds", async () => {
  const root = scratch({ "nul.js": "// A stray \0 in a comment.\nevil();\n" });
  writeFileSync(join(root, "old.js"), Buffer.from("caf\xe9 = evil();\n", "latin1"));
  const use = toolsIn(root);
  expect(await use("search", { pattern: "^(caf. = )?evil" })).toBe(
    "nul.js:2:evil();\nold.js:1:caf\uFFFD = evil();",
  );
  expect(await use("read", { path: "old.js" })).toBe("1\tcaf\uFFFD = evil();");
});

test("search and list stop at their caps and say so", async () => {
  const use = toolsIn(
    scratch(Object.fromEntries(many(400, (n) => [`d/${n}`, "hit\n".repeat(30)]))),
  );
  const hits = (await use("search", { pattern: "hit" })).split("\n");
  expect(hits).toHaveLength(101);
  expect([hits[20], hits[100]]).toEqual([
    "[d/1 has more from line 21 on.]",
    expect.stringContaining("There are more"),
  ]);
  expect((await use("list", {})).split("\n")).toHaveLength(301);
});

test("list gives the shallow paths first", async () => {
  const use = toolsIn(scratch({ "a/b/c.js": "", "z.js": "" }));
  expect(await use("list", {})).toBe("a/\nz.js\na/b/\na/b/c.js");
});

test("no tool leaves the folder, by a path or by a link", async () => {
  const parent = scratch({ "project/a.js": "inside", "beside/note.txt": "private words" });
  const root = join(parent, "project");
  symlinkSync(join(parent, "beside"), join(root, "folder-link"));
  symlinkSync(join(parent, "beside/note.txt"), join(root, "file-link"));
  const use = toolsIn(root);

  const paths = ["..", "../beside/note.txt", join(parent, "beside"), "file-link", "folder-link"];
  for (const path of [...paths, "folder-link/note.txt"]) {
    for (const name of ["read", "search", "list"]) {
      expect(await use(name, { path, pattern: "private" })).toBe(`${path} is outside the project.`);
    }
  }
  expect(await use("search", { pattern: "private" })).toBe("Nothing matches.");
  expect(await use("list", {})).not.toContain("note.txt");
  expect(await use("read", { path: join(root, "a.js") })).toBe("1\tinside");
});

test("one line out of the middle of a private key is masked", async () => {
  const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const pem = privateKey.export({ type: "pkcs8", format: "pem" });
  const use = toolsIn(scratch({ "deploy.js": `const key = \`\n${pem}\`;\n` }));
  expect(await use("read", { path: "deploy.js", start: 3, end: 3 })).toMatch(
    /^3\tmasked_secret_\w+$/,
  );
  expect(await use("search", { pattern: "^MIG" })).toMatch(/^deploy.js:3:masked_secret_\w+$/);
});
