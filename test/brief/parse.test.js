import { expect, test } from "vitest";
import { freezeBrief } from "../../src/brief/brief.ts";
import { parseCriterion } from "../../src/brief/criterion.ts";
import { parseBrief } from "../../src/brief/parse.ts";

const read = async (text, name = "brief.md") => freezeBrief(await parseBrief(text, name));
const section = (heading, body) => read(`# Question\nShip?\n# ${heading}\n${body}`);

const clean = `## Question

Which store?

## Options

- Postgres
- SQLite

## Constraints

- No downtime

## Evaluation rubric

| Criterion | Weight |
|---|---|
| Safety | 60% |
| Cost | 40% |
`;
const expected = {
  question: "Which store?",
  options: ["Postgres", "SQLite"],
  constraints: ["No downtime"],
  criteria: [
    { name: "Safety", weight: 60 },
    { name: "Cost", weight: 40 },
  ],
};
const headed = (form) => clean.replace(/^## (.*)/gm, form);

test.each([
  ["as it is", clean],
  ["saved on Windows", `\uFEFF${clean.replaceAll("\n", "\r\n")}`],
  ["at other levels", headed("##### $1")],
  ["in capitals", headed((line) => line.toUpperCase())],
  ["underlined", headed("$1\n=====")],
  ["in bold lines", headed("**$1**")],
  ["in bold with colons", headed("**$1:**")],
  ["with numbers and colons", headed("## 2. $1:")],
  ["with no space after the hashes", headed("##$1")],
  ["as plain labels", headed("$1:")],
  ["with the question on its label's line", headed("$1:").replace(":\n\n", ": ")],
  ["with no blank lines", clean.replaceAll("\n\n", "\n")],
  ["with rules between sections", clean.replaceAll("\n## ", "\n---\n\n## ")],
  ["with numbered items", clean.replace(/^- /gm, "1) ")],
  ["with pasted bullets", clean.replace(/^- /gm, "•\t")],
  ["with tick boxes and bold", clean.replace(/^- (.*)/gm, "* [ ] **$1**")],
  ["with a wrapped item", clean.replace("No downtime", "No\n  downtime")],
  ["with comments", headed("## $1 <!-- a -->\n<!--\n## Options\n```\n-->")],
  ["with no-break spaces", clean.replace("|---|---|", "| --- | --- |").replaceAll(" ", "\u00a0")],
  ["with a total", `${clean}| **Total** | **100 %** |\n`],
  ["with the weights first", clean.replace(/^\|(.*)\|(.*)\|$/gm, "|$2|$1|")],
])("a Markdown brief reads the same %s", async (_, text) => {
  expect(await read(text)).toEqual(expected);
});

const yaml = "question: Which store?\noptions: [Postgres, SQLite]\nconstraints: No downtime\n";

test.each([
  ["brief.yaml", `${yaml}criteria:\n  - {name: Safety, weight: 60}\n  - Cost: 40%\n`],
  ["brief.YML", `${yaml}Evaluation_Rubric: {Safety: 60, Cost: {weight: 40}}\ncontext: null\n`],
  ["-", `# A note\n---\n${yaml}criteria: [Safety=60, Cost=40]\n`],
  ["brief.json", JSON.stringify(expected, null, "\t")],
  ["-", JSON.stringify(expected)],
  ["-", `\`\`\`json\n${JSON.stringify(expected)}\n\`\`\`\n`],
  ["brief.yaml", `${yaml}criteria: [Safety=60, Cost=40]`.replaceAll(": ", ":\u00a0")],
  ["-", clean],
])("%s, form %#, reads the same", async (name, text) => {
  expect(await read(text, name)).toEqual(expected);
});

test("YAML's numbers and truth words stay as typed", async () => {
  const brief = await read("question: 4.10\noptions: [4.10, 4.1, yes, no, null, 010]", "b.yaml");
  expect([brief.question, brief.options]).toEqual([
    "4.10",
    ["4.10", "4.1", "yes", "no", "null", "010"],
  ]);
});

test.each(["Should we ship?", "# Plan\n\nShip it.\n\n# Risks\n\nFew.", "Note: a: b", "{ x }"])(
  "%j has no known heading, so it is the question",
  async (text) => {
    expect(await parseBrief(text, "-")).toEqual({ question: text });
  },
);

test("text before the first heading is the question when no heading gives one", async () => {
  expect((await read("Which store?\n\n## Options\n- a\n- b")).question).toBe("Which store?");
});

test("other text is kept as context, and a subheading stays in its section", async () => {
  const brief = await read("# Title\n## Question\nShip?\n### Detail\nToday.\n## Risks\nFew.");
  expect(brief.question).toBe("Ship?\n### Detail\nToday.");
  expect(brief).toMatchObject({ title: "Title", context: "## Risks\n\nFew." });
});

test("headings and comments within code stay as they are", async () => {
  const evidence = "```html\n## Options\n<!-- kept -->\n```\nSee `<!-- this -->` too.";
  expect(await section("Shared evidence", `${evidence} <!-- not this -->`)).toMatchObject({
    evidence,
    options: [],
  });
});

test("criteria listed beside a weighted rubric are context", async () => {
  expect(await read(`${clean}\n## Decision criteria\n- Keep it safe`)).toMatchObject({
    criteria: expected.criteria,
    context: "## Decision criteria\n\n- Keep it safe",
  });
});

test.each([
  ["b.md", " \n", "The brief b.md is empty"],
  ["b.md", "<!-- to do -->", "no question"],
  ["b.md", clean.replace("60%", "60,5"), 'criterion "Safety" is not a number: 60,5'],
  ["b.yaml", "question: Is a: b?", "line 1"],
  ["b.yaml", "question: Revert #123?", '"#123?", which YAML drops'],
  ["b.yaml", "question: a\nquestion: b", "unique"],
  ["b.yaml", "- a", "has no keys"],
  ["-", '{"question": "Ship', "on stdin cannot be read"],
])("%s with mistake %# is refused with the cause", async (name, text, cause) => {
  await expect(read(text, name)).rejects.toThrow(cause);
});

test("a mistyped key names the nearest", async () => {
  await expect(read("question: x\noptoins: [a, b]", "b.yaml")).rejects.toMatchObject({
    message: 'The brief b.yaml has the unknown key "optoins".',
    next: 'Did you mean "options"?',
  });
});

test.each([
  ["Safety=40", { name: "Safety", weight: 40 }],
  [" Data safety = 12.5 % ", { name: "Data safety", weight: 12.5 }],
  ["Safety (40%): no lost writes", { name: "Safety", weight: 40, description: "no lost writes" }],
  ["Safety — 40%", { name: "Safety", weight: 40 }],
  ["40% Safety", { name: "Safety", weight: 40 }],
  ["Runs on Node 20", { name: "Runs on Node 20" }],
  ["Coverage >= 80%", { name: "Coverage >= 80%" }],
  ["Speed: 200 ms at most", { name: "Speed", description: "200 ms at most" }],
])("the criterion %j is read", (text, criterion) => {
  expect(parseCriterion(text)).toEqual(criterion);
});

test.each(["Safety=high", "Safety=", "Safety=-5", "Safety=4,5"])("%s is refused", (text) => {
  expect(() => parseCriterion(text)).toThrow('The weight of the criterion "Safety"');
});

test.each([
  "# Retries\n\nIt retries. **Question:** is that\nsafe?\n\nWe ship soon.",
  "Retries\n===\n\nIt retries.\n\n**Question.** is that\nsafe?\n\nWe ship soon.",
  "# Retries\nIt retries. Question: is that\nsafe?\n\nWe ship soon.",
  "# Retries\n\nIt retries.\n\n**Question**: is that\nsafe?\n\nWe ship soon.",
  "# **Retries**\n\n## Context\n\nIt retries. __Question:__ is that\nsafe?\n\nWe ship soon.",
])("the title and the inline question of %j are found", async (text) => {
  expect(await read(text)).toMatchObject({
    title: "Retries",
    question: "is that\nsafe?",
    context: "It retries.\n\nWe ship soon.",
  });
});

test("a title that asks is the question", async () => {
  const brief = await read("# Should we retry?\n\nIt fails now and then.");
  expect(brief).toMatchObject({ question: "Should we retry?", context: "It fails now and then." });
});

test.each([
  [
    "b.md",
    "| Criterion | Weight | Disqualifier |\n|-|-|-|\n| Safety | 60 | Data loss |\n| Cost | 40 | — |",
  ],
  ["b.yaml", "\n- {name: Safety, weight: 60, disqualifier: Data loss}\n- Cost: 40"],
])("each disqualifier of a rubric in %s is a constraint", async (name, rubric) => {
  const brief = await read(`question: Ship?\nrubric:\n${rubric}`, name);
  expect([brief.criteria, brief.constraints]).toEqual([expected.criteria, ["Data loss"]]);
});

test("front matter is context, and hides no title", async () => {
  const brief = await read("---\ndate: today\ntags:\n  - db\n---\n\n# Store\n\nWhich one?");
  expect(brief).toMatchObject({ title: "Store", question: "Which one?" });
  expect(brief.context).toContain("date: today");
});

test("criteria on one line are read, and a sentence is no list", async () => {
  const { criteria } = await section("Criteria", "Safety (60%), Cost (40%)");
  expect(criteria).toEqual(expected.criteria);
  expect(await read("Question: Which?\nOptions: None yet, propose some.")).toMatchObject({
    options: [],
    context: "Options: None yet, propose some.",
  });
});
