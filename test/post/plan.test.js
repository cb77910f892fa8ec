import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { hunksOf } from "../../src/github/diff.ts";
import { hashOf, markedThreads } from "../../src/post/match.ts";
import { planPost } from "../../src/post/plan.ts";

const lines = ["open();", "check(user);", "close();", "check(user);"];
const patch = `@@ -0,0 +1,4 @@\n${lines.map((line) => `+${line}`).join("\n")}`;
const diff = [{ path: "a.js", hunks: hunksOf(patch) }];

function finding(id, claim, line, traits) {
  const place = { path: "a.js", lines: String(line) };
  const quoted = { status: "exact", quote: lines[line - 1], excerpt: { firstLine: 1, lines } };
  return {
    ...{ id, claim, place, severity: 3, scenario: "", standing: "confirmed", why: "It is so." },
    ...{ citations: [{ ...place, ...quoted }], seats: ["ash"], moves: [], checks: [] },
    ...{ statements: [], history: "new", ...traits },
  };
}

function plan(claims, { after, line = ["second"], replies = [], ...found } = {}) {
  const change = { description: "a change", files: [] };
  const verdict = { run: line[0], outcome: "ship", reason: "None.", claims, change };
  const reviewed = {
    verdict: { ...verdict, warnings: [], ownChecks: [], summaries: [] },
    ...{ headline: "Fine.", commit: "abcdef0123", line, prefix: "" },
  };
  const posted = after ? plan(after, { line: ["first"] }).comments : [];
  const threads = markedThreads(posted.map(({ body }, id) => ({ id, body, replies })));
  const head = new Map([["a.js", lines.map(hashOf)]]);
  return planPost(reviewed, { threads, diff, head, ...found });
}

const leak = finding("A1", "The handle leaks when reading fails.", 1);
const lock = finding("A2", "Nothing takes the lock first.", 1);
const actions = ({ comments, updates }) => [
  ...comments.map((one) => `post ${one.finding}`),
  ...updates.map((one) => `${one.state} ${one.comment}`),
];

test.each([
  ["the same finding under another id", [{ ...leak, id: "B7" }], {}, []],
  ["a second defect on the same line", [lock, leak], {}, ["post A2"]],
  ["a finding that is now contested", [{ ...leak, standing: "contested" }], {}, ["open 0"]],
  ["other words for its line", [lock], {}, ["open 0"]],
  ["other words, where people have replied", [lock], { replies: [{}] }, ["post A2"]],
  ["the same words for another line", [finding("A1", leak.claim, 3)], {}, ["post A1"]],
  [
    "the same words, with another of its lines first",
    [{ ...leak, citations: [...finding("A1", "", 3).citations, ...leak.citations] }],
    {},
    [],
  ],
  ["silence, while its line stands", [], {}, []],
  ["silence, and its line is gone", [], { head: new Map() }, ["looks-fixed 0"]],
  [
    "a later run of its line that has it fixed, and another defect there",
    [{ ...leak, history: "fixed", standing: "dismissed", citations: [] }, lock],
    { line: ["second", "first"] },
    ["post A2", "fixed 0"],
  ],
])("after one comment: %s", (_, claims, options, expected) => {
  expect(actions(plan(claims, { after: [leak], ...options }))).toEqual(expected);
});

test.each([
  ["a review of all of it", {}, "Fine."],
  ["a review of some of its commits", { isPart: true }, "Your call."],
  ["silence on a lesser comment", { after: [leak] }, "Fine."],
  ["silence on a serious comment", { after: [{ ...leak, severity: 4 }] }, "Your call."],
])("the heading of a `ship`, after %s", (_, options, heading) => {
  expect(plan([], options).summary).toContain(`### Tribunal: ${heading}\n`);
});

test("a serious comment is not written over by a lesser finding on its line", () => {
  expect(actions(plan([lock], { after: [{ ...leak, severity: 5 }] }))).toEqual(["post A2"]);
});

test("a comment is not taken over by a defect on an equal line elsewhere", () => {
  const after = [finding("A1", leak.claim, 2)];
  expect(actions(plan([finding("A1", lock.claim, 4)], { after }))).toEqual(["post A1"]);
});

test("a tested fix away from its finding's line is a patch, and no suggestion", () => {
  const fixing = (line) => {
    const hunk = `@@ -${line},1 +${line},1 @@\n-${lines[line - 1]}\n+mended();\n`;
    const fix = { summary: "Mend it.", tested: true, patch: `--- a/a.js\n+++ b/a.js\n${hunk}` };
    return plan([{ ...leak, fix }]).comments[0].body;
  };
  expect(fixing(1)).toContain("```suggestion\nmended();\n```");
  expect(fixing(3)).toContain("```diff");
  expect(fixing(3)).not.toContain("suggestion");
});

test("no body passes GitHub's limit, and the summary says what it had no room for", () => {
  const long = "*".repeat(100_000);
  const many = Array.from({ length: 200 }, (_, n) => finding(`A${n}`, long, 1, { scenario: long }));
  const { summary } = plan(many, { diff: [] });
  expect(summary.length).toBeLessThan(65_536);
  expect(summary).toMatch(/And \d+ more/);
  expect(plan(many.slice(0, 1)).comments[0].body.length).toBeLessThan(65_536);
});

test("a seat's text mentions nobody, links and loads nothing, and opens no block", () => {
  const pieces = [
    ...["@octocat", "&#64;org/team", "Fixes #12", "o/r#3", "GH-4", "!5", "/close", "a@b.co"],
    ...[
      "![x](https://e.test/x.png)",
      '<img src="x">',
      "https://github.com/o/r/issues/1",
      "www.e.com",
    ],
    ...["`", "``", "```suggestion", "\\", "\n", "\n\n", " ", "|", "</details>", "<!--", "[a]: b"],
  ];
  const words = fc.array(fc.constantFrom(...pieces), { minLength: 1 }).map((all) => all.join(""));
  const markdown = new MarkdownIt({ html: true });

  const property = fc.property(words, (said) => {
    const told = finding("A1", said, 1, {
      ...{ scenario: said, why: said, proof: { result: "not-run" } },
      fix: { summary: said, patch: said, tested: false },
      checks: [{ check: { language: "sh", script: said, expect: said } }],
      moves: [{ move: "attack", seat: "elm", reason: said }],
    });
    const bodies = [
      plan([told]).comments[0].body,
      plan([told], { diff: [] }).summary,
      plan([], { after: [told], head: new Map() }).updates[0].body,
    ];
    for (const body of bodies) {
      const page = markdown.render(body.replace(/^<!--.*-->/, ""));
      expect(page).not.toMatch(/<(a|img|!--)|language-suggestion/);
      expect(page.split("<details>").length).toBe(page.split("</details>").length);
      // GitHub makes its own links of these, wherever they stand outside code.
      expect(page.replace(/<code.*?<\/code>/gs, "")).not.toMatch(/@\w|[#!]\d|GH-\d|:\/\/|www\.\w/);
    }
  });
  fc.assert(property, { seed: 15, numRuns: 200 });
});
