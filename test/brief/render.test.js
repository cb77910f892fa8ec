import fc from "fast-check";
import { expect, test } from "vitest";
import { freezeBrief } from "../../src/brief/brief.ts";
import { parseBrief } from "../../src/brief/parse.ts";
import { renderBrief } from "../../src/brief/render.ts";

test("a brief renders as plain Markdown, without its empty parts", () => {
  const brief = freezeBrief({
    question: "Which store?",
    options: ["Postgres", "SQLite"],
    criteria: [{ name: "Safety", weight: 40, description: "No lost writes" }],
  });
  expect(renderBrief(brief)).toBe(`## Question

Which store?

## Options

- Postgres
- SQLite

## Decision criteria

| Criterion | Weight | Description |
|---|---|---|
| Safety | 40 | No lost writes |
`);
});

const pieces = [
  ...["## Options", "# x", "**Question**", "Constraints:", "Options", "Total", "verbatim", "word"],
  ...["\nA) x\nB) y", "**Question:** ", "Q1. ", "?"],
  ...[
    "```",
    "~~~",
    "<!--",
    "-->",
    "---",
    "===",
    "- ",
    "1. ",
    "1)",
    "> ",
    "[x] ",
    "[a]: b",
    "|",
    "\\",
  ],
  ...[
    "\n",
    "\n",
    "\n\n",
    "\r\n",
    "    ",
    " ",
    "\t",
    "\u00a0",
    "`",
    "*",
    "40%",
    ": ",
    "<div>",
    "é",
    "a",
  ],
];
const text = fc.array(fc.constantFrom(...pieces), { maxLength: 8 }).map((parts) => parts.join(""));
const words = text.filter((one) => one.trim());
const key = (name) => name.replace(/\s+/g, " ").trim().toLowerCase();
const criterion = fc.record(
  { name: words, weight: fc.nat(1000).map((n) => n / 8), description: text },
  { requiredKeys: ["name"] },
);
const input = fc.record(
  {
    title: fc.constant("A plan"),
    question: words,
    openOptions: fc.boolean(),
    decision: text,
    context: text,
    evidence: text,
    requiredOutput: text,
    options: fc.uniqueArray(words, { minLength: 2, maxLength: 3, selector: key }),
    constraints: fc.array(text, { maxLength: 2 }),
    criteria: fc.uniqueArray(criterion, { maxLength: 2, selector: ({ name }) => key(name) }),
  },
  { requiredKeys: ["question"] },
);

test("any brief parses back to itself, whatever Markdown its text holds", async () => {
  const survives = fc.asyncProperty(input, async (part) => {
    const brief = freezeBrief(part);
    expect(freezeBrief(await parseBrief(renderBrief(brief), "brief.md"))).toEqual(brief);
  });
  await fc.assert(survives, { seed: 7, numRuns: 400 });
});
