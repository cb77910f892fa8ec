import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { git as safeGit } from "../../src/evidence/git.ts";
import { listProjectFiles } from "../../src/evidence/project-files.ts";
import { holdsSecrets } from "../../src/evidence/secret-files.ts";
import { readSourceFile } from "../../src/evidence/source-file.ts";
import { git, repository, scratch, writeFiles } from "../support/scratch.js";

afterEach(() => vi.unstubAllEnvs());

test("tracked and untracked files are listed, without ignored and deleted ones", async () => {
  const root = repository({ ".gitignore": "*.log\n", "a.js": "", "gone.js": "" });
  writeFiles(root, { "new/größe 1.js": "", "debug.log": "" });
  rmSync(join(root, "gone.js"));
  expect(await listProjectFiles(root)).toEqual([".gitignore", "a.js", "new/größe 1.js"]);
});

test("files of submodules and nested repositories are listed", async () => {
  const root = repository({ "a.js": "" });
  git(root, "-c", "protocol.file.allow=always", "submodule", "add", repository({ b: "" }), "lib");
  git(root, "clone", repository({ c: "" }), "nested");
  expect(await listProjectFiles(root)).toEqual([".gitmodules", "a.js", "lib/b", "nested/c"]);
});

test("a subfolder is listed from itself, even one that its repository ignores", async () => {
  const root = repository({ ".gitignore": "*.log\ntmp/\n", "app/a.js": "", "other.js": "" });
  writeFiles(root, { "app/debug.log": "", "tmp/b.js": "" });
  expect(await listProjectFiles(join(root, "app"))).toEqual(["a.js"]);
  expect(await listProjectFiles(join(root, "tmp"))).toEqual(["b.js"]);
});

test("a plain folder honours .gitignore, skips node_modules and gains no file", async () => {
  const root = scratch({ ".gitignore": "out\n", a: "", "out/b": "", "node_modules/c/d": "" });
  expect(await listProjectFiles(root)).toEqual([".gitignore", "a"]);
  expect(readdirSync(root)).toEqual([".gitignore", "a", "node_modules", "out"]);
});

test("a tracked folder that became a link is not entered", async () => {
  const root = repository({ "lib/a": "" });
  rmSync(join(root, "lib"), { recursive: true });
  symlinkSync(scratch({ a: "private" }), join(root, "lib"));
  expect(await listProjectFiles(root)).toEqual(["lib"]);
});

test("a project of more than 200,000 files is refused", async () => {
  const root = repository({ a: "" });
  const id = git(root, "rev-parse", "HEAD:a").trim();
  const input = Array.from({ length: 200_000 }, (_, n) => `100644 ${id}\tb${1e6 + n}\n`).join("");
  execFileSync("git", ["update-index", "--index-info"], {
    cwd: root,
    env: { PATH: process.env.PATH },
    input,
  });
  await expect(listProjectFiles(root)).rejects.toThrow("over the limit of 200,000 files");
});

test("a project that does not exist is an input error", async () => {
  await expect(listProjectFiles(join(scratch(), "no"))).rejects.toMatchObject({ code: "input" });
});

test("the variables of a calling hook do not lead git to another repository", async () => {
  const [root, other] = [repository({ mine: "" }), repository({ theirs: "" })];
  vi.stubEnv("GIT_DIR", join(other, ".git"));
  vi.stubEnv("GIT_INDEX_FILE", join(other, ".git/index"));
  expect(await safeGit(root, ["ls-files"])).toBe("mine\n");
});

test("git runs no program that the repository names, and leaves its index alone", async () => {
  const root = repository({ ".gitattributes": "* filter=own diff=own\n", a: "1\n", b: "1\n" });
  const marker = join(scratch(), "ran");
  const settings = ["core.fsmonitor", "diff.external", "diff.own.textconv", "filter.own.clean"];
  for (const name of settings) git(root, "config", name, `touch ${marker}; cat`);
  git(root, "config", "filter.own.required", "true");
  writeFiles(root, { a: "2\n" });
  utimesSync(join(root, "b"), 1, 1);
  const index = readFileSync(join(root, ".git/index"));

  await listProjectFiles(root);
  expect(await safeGit(root, ["diff", "HEAD"])).toContain("+2");
  expect(existsSync(marker)).toBe(false);
  expect(readFileSync(join(root, ".git/index"))).toEqual(index);
});

test.each([
  ".env",
  "api/.env.local",
  "prod.env",
  "tls/site.KEY",
  "id_ed25519",
  ".aws/credentials",
  "terraform.tfvars",
  "config/secrets.yaml",
  "kubeconfig",
  ".cargo/credentials.toml",
  "prod.env.bak",
  "site.key~",
  ".codex/auth.json",
  ".zsh_history",
  ".env copy",
  ".env (1)",
  "prod.env - Copy",
])("%s holds secrets", (path) => expect(holdsSecrets(path)).toBe(true));

test.each([
  ".env.example",
  "src/env.ts",
  "key.js",
  "id_rsa.pub",
  ".environment.md",
  "src/.env.js",
  "src/secrets.ts",
  "chart/templates/secret.yaml",
  "terraform.tfvars.example",
])("%s holds no secrets", (path) => expect(holdsSecrets(path)).toBe(false));

test("source files are read as UTF-8, and a byte that is not, or a NUL, is one sign", async () => {
  const text = "const größe = 1; // \0\n";
  const wide = Buffer.from(`\uFEFF${text}`, "utf16le");
  const root = scratch({ a: `\uFEFF${text}`, b: Buffer.from(text, "latin1"), wide });
  expect((await readSourceFile(root, "a")).text).toBe("const größe = 1; // \uFFFD\n");
  expect((await readSourceFile(root, "b")).text).toBe("const gr\uFFFD\uFFFDe = 1; // \uFFFD\n");
  expect((await readSourceFile(root, "wide")).why).toContain("UTF-16");
});

test("binary and secret files are unreadable, and what leaves the project is out of bounds", async () => {
  const root = scratch({ image: Buffer.from([1, 0, 2]), ".env": "KEY=1" });
  symlinkSync(".env", join(root, "settings"));
  symlinkSync(join(scratch({ a: "private" }), "a"), join(root, "away"));
  const kindOf = async (path) => (await readSourceFile(root, path)).kind;
  for (const path of ["image", ".env", "settings"]) expect(await kindOf(path)).toBe("unreadable");
  for (const path of ["away", "../a"]) expect(await kindOf(path)).toBe("out-of-bounds");
});
