import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import MarkdownIt from "markdown-it";
import { expect, onTestFinished, test } from "vitest";
import { loadConfig } from "../../dist/config/config.js";
import { panel } from "../../dist/index.js";
import { main, user } from "../support/cli.js";
import { ties } from "../support/debate.js";
import { mockApi } from "../support/mock-api.js";
import { cart, position } from "../support/panel.js";
import { git, scratch, writeFiles } from "../support/scratch.js";

const root = join(import.meta.dirname, "../..");
const run = promisify(execFile);
const docs = readdirSync(join(root, "docs")).filter((name) => name.endsWith(".md"));
const pages = [
  "README.md",
  "CHANGELOG.md",
  "CONTRIBUTING.md",
  ...docs.map((name) => `docs/${name}`),
];
const tokensOf = (page) => new MarkdownIt().parse(readFileSync(join(root, page), "utf8"), {});

function examples(language, pattern = /./) {
  return pages.flatMap((page) =>
    tokensOf(page)
      .filter(({ type, info }) => type === "fence" && info === language)
      .filter(({ content }) => pattern.test(content))
      .map(({ content, map }) => [`${page}:${map[0] + 1}`, content]),
  );
}

/** No vendor can be asked, so a command that would call a model stops at its first prompt. */
const standIn = `#!/bin/sh
case "$*" in
  eval*--recorded* | *--dry-run* | *manual*manual*) ;;
  panel* | review* | debate* | tiebreak* | committee* | duel* | eval*) set -- "$@" --dry-run ;;
esac
node "${main}" "$@"
status=$?
case $status in 1 | 3) exit 0 ;; *) exit $status ;; esac
`;

/** The example project, with uncommitted work and the files that the docs name. */
async function reader() {
  const cwd = scratch({ ...cart, ...ties });
  cpSync(join(root, "examples/gatehouse"), cwd, { recursive: true });
  cpSync(join(root, "examples"), join(cwd, "examples"), { recursive: true });
  cpSync(join(root, "examples/demos/review.patch"), join(cwd, "fix.patch"));
  git(cwd, "init", "--initial-branch=main");
  git(cwd, "add", "--all");
  git(cwd, "commit", "--message=Start");
  const [[, markdown]] = examples("markdown", /## Question/);
  const [[, yaml]] = examples("yaml", /^question:/);
  writeFiles(cwd, {
    ...{ "brief.md": markdown, "decision.md": markdown, "decision.yaml": yaml },
    ...{ "review.md": ties["object.md"], "answer.md": "Use Postgres.", "plan.md": "Drop it." },
    ...{ "first.md": ties["approve.md"], "second.md": ties["object.md"], "incident.md": markdown },
    "reply.txt": JSON.stringify(position("undecided")),
  });
  git(cwd, "add", "plan.md");

  const api = await mockApi([{ fault: "404" }]);
  onTestFinished(api.close);
  const me = user({ cwd, env: { OLLAMA_HOST: api.url } });
  writeFiles(me.env.HOME, { ".config/tribunal/config.yaml": "defaultSeats: [manual:a, manual:b]" });
  await writeFile(join(me.env.PATH, "tribunal"), standIn, { mode: 0o755 });
  await writeFile(join(me.env.PATH, "xdg-open"), "#!/bin/sh\n", { mode: 0o755 });
  return me;
}

// CI itself runs the examples that use npm, and the vendor tests those that use a vendor's CLI.
const needsMore = /^(npm|sudo|claude|codex|gemini) |TRIBUNAL_CRUX_CASES|^tribunal mcp/m;

test.each(examples("sh").filter(([, text]) => !needsMore.test(text)))(
  "the commands at %s work",
  async (_, text) => {
    const me = await reader();
    const demo = text.includes("RUN A1") ? "review" : "committee";
    const opening = text.includes("answer RUN") ? ["panel", "Why?"] : ["demo", demo];
    const id = text.includes("RUN") && (await me.run([...opening, "--json"])).json.run;
    const { stdout, stderr } = await run("/bin/sh", ["-ec", text.replaceAll("RUN", id)], me);
    expect(stdout + stderr).not.toBe("");
  },
);

test.each(examples("js"))("the program at %s runs", async (_, text) => {
  const me = await reader();
  writeFiles(me.cwd, { "example.mjs": text, ".gitignore": "node_modules" });
  mkdirSync(join(me.cwd, "node_modules"));
  symlinkSync(root, join(me.cwd, "node_modules/tribunal"));
  const { stdout } = await run(process.execPath, ["example.mjs"], me);
  expect(stdout).toContain(/console\.log.*\/\/ (.+)/.exec(text)?.[1] ?? "\n");
});

test.each(examples("yaml", /^seats:/))("the config at %s loads", async (_, text) => {
  const { cwd, env } = user({ cwd: scratch({ "config.yaml": text }) });
  const { seats } = await loadConfig({ cwd, env, file: join(cwd, "config.yaml") });
  expect(Object.keys(seats)).not.toEqual([]);
});

test("the two briefs in the docs give the same options and criteria", async () => {
  const { cwd, env } = await reader();
  for (const name of ["decision.md", "decision.yaml"]) {
    const { prompt } = await panel({ cwd, env, briefFile: join(cwd, name), dryRun: true });
    expect(prompt).toMatch(/Postgres[\s\S]*Redis[\s\S]*Safety.*60/);
  }
});

test("the README's verdict is the demo's", async () => {
  const { stdout } = await user().run(["demo", "review"]);
  const [[, excerpt]] = examples("text");
  for (const part of excerpt.split("…\n")) expect(stdout).toContain(part);
});

test.each(pages)("every link of %s leads somewhere", (page) => {
  const inline = tokensOf(page).flatMap(({ children }) => children ?? []);
  const targets = inline.flatMap((token) => token.attrGet("href") ?? token.attrGet("src") ?? []);
  const isBroken = (target) => {
    const [file, anchor] = target.split("#");
    const path = file ? join(dirname(page), file) : page;
    if (!existsSync(join(root, path))) return true;
    const slug = ({ content }) =>
      content
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-");
    const isHeading = (_, at, all) => all[at - 1]?.type === "heading_open";
    return anchor && !tokensOf(path).filter(isHeading).map(slug).includes(anchor);
  };
  expect(targets.filter((target) => !target.startsWith("http") && isBroken(target))).toEqual([]);
});

test("each guarantee names a test that exists", () => {
  const page = readFileSync(join(root, "docs/guarantees.md"), "utf8");
  const links = [...page.matchAll(/\[([^\]]+)\]\(\.\.\/(test\/[^)]+)\)/g)];
  expect(links).not.toEqual([]);
  for (const [, title, file] of links)
    expect(readFileSync(join(root, file), "utf8")).toContain(title);
});
