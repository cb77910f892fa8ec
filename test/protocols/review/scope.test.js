import { expect, test } from "vitest";
import { review } from "../../../dist/index.js";
import { patternFrom } from "../../../src/protocols/review/scope.ts";
import { hold } from "../../support/hearing.js";
import { branch, findings } from "../../support/review.js";
import { git, writeFiles } from "../../support/scratch.js";

const content = { review: findings(), "second-look": findings() };
const scripts = { ash: content, elm: content };

async function shownBy(options) {
  const { result } = await hold(scripts, { protocol: review, question: undefined, ...options });
  return result.change.files.filter(({ omitted }) => !omitted).map(({ path }) => path);
}

test("a check that passes on other files than the reviewed ones earns no ship", async () => {
  const cwd = branch({}, {}, { "b.txt": "1\n" });
  const options = { protocol: review, question: undefined, cwd, checks: { tests: "exit 0" } };
  const verdictOf = async (range) => (await hold(scripts, { ...options, range })).result;
  expect((await verdictOf("main..HEAD")).outcome).toBe("ship");
  expect((await verdictOf("main..HEAD~")).reason).toContain("not those that were reviewed");
});

test("a change cannot hide itself by the project's exclude or base", async () => {
  const cwd = branch(
    { "tribunal.yaml": "base: main\nexclude: [docs]\n" },
    { "tribunal.yaml": "base: HEAD~\nexclude: [evil.js]\n", "evil.js": "1\n", "docs/a.md": "1\n" },
    { "b.txt": "1\n" },
  );
  expect(await shownBy({ cwd, exclude: ["*.txt"] })).toEqual([
    "evil.js",
    "src/cart.js",
    "tribunal.yaml",
  ]);
});

test("a base that only the branch sets counts if it is the default branch", async () => {
  const cwd = branch({}, { "tribunal.yaml": "base: main\n" });
  expect(await shownBy({ cwd })).toEqual(["src/cart.js", "tribunal.yaml"]);
  writeFiles(cwd, { "tribunal.yaml": "base: HEAD~\n" });
  git(cwd, "commit", "--all", "--message=Hide");
  await expect(shownBy({ cwd })).rejects.toMatchObject({
    message: expect.stringContaining('"base: HEAD~" was not used'),
    next: "For the commits on this branch, run: tribunal review --base main",
  });
});

test("a path, a branch or a range is not taken for the question", async () => {
  const cwd = branch({}, {});
  for (const [question, flag] of [
    ["src", "--path"],
    ["main", "--base"],
    ["HEAD~", "--commit"],
    ["main..work", "--range"],
  ]) {
    await expect(shownBy({ cwd, question })).rejects.toMatchObject({
      next: expect.stringContaining(flag),
    });
  }
});

test.each(["lbi", "lbi/*.js", "lib/b.js"])("the mistyped path %s is refused", async (path) => {
  const cwd = branch({}, { "lib/a.js": "1\n" });
  await expect(shownBy({ cwd, base: "main", paths: ["src", path] })).rejects.toThrow(
    /--path '?l\S+ names nothing/,
  );
});

test("a path may be unchanged, deleted by the change, or a pattern that matches nothing", async () => {
  const cwd = branch({ "docs/a.md": "1\n", "old/a.js": "1\n" }, {});
  git(cwd, "rm", "-r", "old");
  const paths = ["docs", "old", "*.py", "src/*.py", ":!none"];
  expect(await shownBy({ cwd, base: "main", paths })).toEqual(["old/a.js"]);
});

test.each([
  ["a.js", "src/a.js"],
  ["../docs", "docs"],
  [":!*.md", ":!src/*.md"],
  [":(glob)**/a", ":(glob)src/**/a"],
  [":/docs", ":/docs"],
])("typed in src, %s is %s", (typed, meant) => {
  expect(patternFrom("/project", "/project/src", typed)).toBe(meant);
});
