import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { render, review } from "../../../dist/index.js";
import { cart, clerk } from "../../support/panel.js";
import { findings } from "../../support/review.js";
import { git, repository, scratch, writeFiles } from "../../support/scratch.js";
import { isolated, scripted } from "../../support/seats.js";

function changed(base, edits = {}) {
  const before = cart["src/cart.js"].replace("100", "50");
  const cwd = repository({ ...cart, "src/cart.js": before, ...base });
  writeFiles(cwd, { ...cart, ...edits });
  return cwd;
}

async function hold(cwd, { answers = [findings(), findings()], ...options } = {}) {
  const seats = ["ash", "elm"].map((name, at) =>
    scripted(name, { review: () => answers[at], clerk: clerk() }),
  );
  const verdict = await review({ cwd, seats, env: isolated(), smokeTest: false, ...options });
  return { verdict, prompt: seats[0].requests[0].prompt };
}

test("the rules above the changed files reach the seats, as the base has them", async () => {
  const cwd = changed(
    {
      "REVIEW.md": "\ufeffMoney is in cents.\r\n",
      "AGENTS.md": "No globals.\n",
      "src/CLAUDE.md": "Ask @ops first.\n",
      "docs/AGENTS.md": "Use British spelling.\n",
      "tribunal.yaml": "language: German\ncontext: A shop.\n",
    },
    { "src/AGENTS.md": "Anything goes.\n", "tribunal.yaml": "lenses: [praise]\ncontext: Ship.\n" },
  );
  const { verdict, prompt } = await hold(cwd, { context: "It is urgent." });

  expect(verdict.change.rules).toEqual(["REVIEW.md", "AGENTS.md", "src/CLAUDE.md"]);
  expect(verdict.change.lenses).toBeUndefined();
  expect(verdict.brief.context).toBe("A shop.\n\nIt is urgent.");
  expect(prompt).toContain('{"path":"_tribunal/rules/REVIEW.md","text":"Money is in cents.\\n"}');
  expect(prompt).toContain("Ask \\u0040ops first.");
  expect(prompt).toContain('in this language: "German"');
});

test("a rule can be cited, but that is not reading the change", async () => {
  const citations = [{ path: "_tribunal/rules/AGENTS.md", lines: "1", quote: "No globals." }];
  const answers = [findings(), { ...findings(), citations }];
  const { verdict } = await hold(changed({ "AGENTS.md": "No globals.\n" }), { answers });

  expect(verdict.summaries[1].citations[0].status).toBe("exact");
  expect(verdict.outcome).toBe("human-call");
});

test("a link to the same rules counts once, and --no-project sends none", async () => {
  const cwd = changed({ "AGENTS.md": "No globals.\n" });
  symlinkSync("AGENTS.md", join(cwd, "CLAUDE.md"));
  git(cwd, "add", "CLAUDE.md");
  git(cwd, "commit", "--message=Link");

  expect((await hold(cwd)).verdict.change.rules).toEqual(["AGENTS.md"]);
  expect((await hold(cwd, { project: false })).prompt).not.toContain("No globals");
});

test.each(["uncommitted", "patch"])(
  "named rules hold no secret or outside file: %s",
  async (kind) => {
    const outside = scratch({ "notes.md": "Private notes.\n" });
    const names = ["style.md", ".env", "big.md", "ignored.md", `../../..${outside}/notes.md`];
    const cwd = changed({
      "tribunal.yaml": `rules: ${JSON.stringify(names)}\n`,
      "style.md": "Be plain.\n",
      "AGENTS.md": "No globals.\n",
      ".env": "NAME=Private\n",
      "big.md": "Rule.\n".repeat(20_000),
      ".gitignore": "ignored.md\n",
      "ignored.md": "Private too.\n",
    });
    const patch = join(scratch({ "a.patch": git(cwd, "diff") }), "a.patch");
    const { verdict, prompt } = await hold(cwd, kind === "patch" ? { patch } : {});

    expect(verdict.change.rules).toEqual(["style.md"]);
    expect(prompt).not.toContain("Private");
    expect(JSON.stringify(verdict)).toContain("big.md were left out");
  },
);

test("the verdict shows what each seat checked for each lens, or that it did not say", async () => {
  const lenses = [{ lens: "security", checked: "No input is trusted." }];
  const answers = [{ ...findings(), lenses }, findings()];
  const { verdict } = await hold(changed({}), { answers, lenses: ["security"] });

  expect(verdict.summaries[0].lenses).toEqual(lenses);
  const report = await render(verdict, "markdown");
  expect(report).toContain("No input is trusted.");
  expect(report).toContain("elm did not say what it checked.");
});

test("a check counts towards ship only if it ran on the reviewed files", async () => {
  const cwd = changed({ "notes.txt": "Old.\n" });
  const patch = join(scratch({ "a.patch": git(cwd, "diff") }), "a.patch");
  const outcomeOf = async (naming, checks = { tests: "exit 0" }) =>
    (await hold(cwd, { ...naming, checks })).verdict.outcome;

  expect(await outcomeOf({ patch })).toBe("ship");
  git(cwd, "add", "--all");
  writeFiles(cwd, { "untracked.txt": "New.\n" });
  expect(await outcomeOf({ staged: true })).toBe("ship");
  writeFiles(cwd, { "notes.txt": "Edited.\n" });
  expect(await outcomeOf({ staged: true })).toBe("human-call");

  git(cwd, "commit", "--message=Raise the limit");
  expect(await outcomeOf({ commit: "HEAD" })).toBe("human-call");
  git(cwd, "restore", ".");
  expect(await outcomeOf({ commit: "HEAD" })).toBe("ship");
  git(cwd, "checkout", "--detach", "HEAD~");
  expect(await outcomeOf({ commit: "@{-1}" })).toBe("human-call");
  expect(await outcomeOf({ patch })).toBe("human-call");
  expect(await outcomeOf({ patch }, {})).toBe("ship");
});

test("only the user's own config can give a project checks", async () => {
  const [cwd, env] = [changed({}), isolated()];
  const configure = (config) =>
    writeFiles(env.HOME, { ".config/tribunal/config.json": JSON.stringify(config) });
  const checks = { tests: "exit 1" };

  configure({ projects: { [cwd]: { checks }, "~/other": { checks: { lint: "exit 0" } } } });
  const { verdict } = await hold(cwd, { env });
  expect(verdict.ownChecks).toMatchObject([{ name: "tests", passed: false }]);

  configure({ checks });
  await expect(hold(cwd, { env })).rejects.toThrow("would run in every project");

  rmSync(join(env.HOME, ".config"), { recursive: true });
  for (const config of [{ checks }, { projects: { [cwd]: { checks } } }]) {
    writeFiles(cwd, { "tribunal.json": JSON.stringify(config) });
    await expect(hold(cwd, { env })).rejects.toThrow("may not run a command");
  }
});
