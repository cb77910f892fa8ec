import { expect, test } from "vitest";
import { pathsIn } from "../../src/brief/artifacts.ts";
import { freezeBrief } from "../../src/brief/brief.ts";
import { optionMeant } from "../../src/brief/options.ts";
import { parseBrief } from "../../src/brief/parse.ts";
import { numberedQuestions } from "../../src/brief/questions.ts";

const asked = async (text, name = "-") =>
  numberedQuestions(freezeBrief(await parseBrief(text, name)).question);

test.each([
  "Two things.\n\nQ1. Drop it?\nQ2. Ship today?",
  "## Question under review\n\n- **Q1:** Drop it?\n- **Q2:** Ship today?\n\n## Context\n\nOld.",
  "## Context\n\nOld.\n\n## Q1: Drop it?\n\n## Q2: Ship today?",
  "# Plan\n\n## Question 1\n\nDrop it?\n\n## Question 2\n\nShip today?",
  "## Questions\n\n1. Drop it?\n2. Ship today?",
  "Old. **Question:** two things.\n\n(Q1) Drop it?\n\n(Q2) Ship today?",
  "Q1: Drop it? Q2: Ship today?",
  "questions:\n  - Drop it?\n  - Ship today?",
])("%j asks two questions", async (text) => {
  expect(await asked(text)).toEqual([
    { id: "Q1", question: "Drop it?", options: [] },
    { id: "Q2", question: "Ship today?", options: [] },
  ]);
});

test.each([
  "Do we ship in Q1 or in Q2?",
  "Q1: 5 million\nQ2: 6 million\n\nShould we hire?",
  "Is this plan safe?\n\n1. Copy the rows.\n2. Drop the table.",
  "Is it right?\n\n```\nQ1: a?\nQ2: b?\n```",
])("%j asks one", async (text) => {
  expect(await asked(text)).toEqual([]);
});

test("each question has the options under it", async () => {
  const text = "Q1. Which?\n- A) Redis\n- B) Postgres\n\nQ2. When?\n- A) Now\n- B) Later";
  expect((await asked(text)).map(({ options }) => options)).toEqual([
    ["A) Redis", "B) Postgres"],
    ["A) Now", "B) Later"],
  ]);
});

test("an option is known by its letter or its words, and by nothing more", () => {
  const meant = (words) => optionMeant(["A) C++", "B) C#"], words);
  for (const words of ["B", "b)", "Option B", "c#", "B: C#", "B (C#)", "C# (option B)"]) {
    expect(meant(words)).toBe("B) C#");
  }
  for (const words of ["A) C#", "B with a cache", "not B", "C"])
    expect(meant(words)).toBeUndefined();
});

test.each([
  [
    "- `src/a.js` - the loop\n- src/b.js:10-20\n- [plan](docs/plan.md#top)",
    "src/a.js src/b.js docs/plan.md",
  ],
  ["a.js, b.js and src\\c.js", "a.js b.js src/c.js"],
  ["The plan in docs/plan.md, and how `store.get` is used.", "docs/plan.md"],
  ["- `src/auth/**/*.js`", "src/auth/"],
  ["- Node.js service with CI/CD\n- N/A\n- https://example.com/a.md\n```\nsrc/x.js\n```", ""],
])("the artifacts %j are certain to name %j", (text, paths) => {
  const certain = pathsIn(text).filter(({ isCertain }) => isCertain);
  expect(certain.map(({ path }) => path).join(" ")).toBe(paths);
});
