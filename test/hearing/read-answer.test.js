import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { Citations } from "../../src/hearing/answer-schema.ts";
import { judgeText } from "../../src/hearing/attempt.ts";
import { readAnswer } from "../../src/hearing/read-answer.ts";

const Check = z.object({ language: z.enum(["sh", "node", "python"]), expect: z.string() });
const Point = z.object({
  words: z.string(),
  severity: z.int().min(1).max(5),
  confidence: z.number().min(0).max(1),
  decisive: z.boolean(),
  move: z.enum(["keep", "give-up"]),
  citations: Citations,
  check: Check.nullable().default(null),
});
const question = { schema: z.object({ points: z.array(Point), summary: z.string() }) };

const cited = (lines) => [{ path: "a.js", lines, quote: "n <= max" }];
const point = {
  words: "Mind the rate limit } and the quota.",
  severity: 4,
  confidence: 0.85,
  decisive: true,
  move: "give-up",
  citations: cited("2-3"),
  check: { language: "node", expect: "4" },
};
const answerOf = (fields) =>
  JSON.stringify({ points: [{ ...point, ...fields }], summary: "One bug." }, null, 2);
const whole = answerOf();
const draft = '{"points": [], "summary": "Fine so far."}';
const typed = (words) => answerOf({ words: "?" }).replace('"?"', () => `"${words}"`);

const read = (text) => readAnswer(text, question);
const judge = (text, diagnostics) => judgeText({ text, diagnostics }, question);

test.each([
  ["alone", whole],
  ["between prose", `Here it is:\n${whole}\nI hope that helps {really}.`],
  ["in a fence with Windows line ends", `\`\`\`json\r\n${whole}\r\n\`\`\`\r\n`],
  ["after another object", `I called {"tool": "read"} first. ${whole}`],
  ["before JSON in a sentence", `${whole}\nIt needs {"retries": 3} or { limit: 3 } to fail.`],
  ["after a brace that is never closed", `Like {"this:\n\`\`\`json\n${whole}\n\`\`\``],
  ["twice", `${whole}\n\`\`\`json\n${JSON.stringify(JSON.parse(whole))}\n\`\`\``],
  ["after a thought", `<think>Perhaps ${draft}</think>${whole}`],
  ["after the end of a thought alone", `${draft}\nNo: {"points": "wait\n</think>\n${whole}`],
])("an answer is found %s, whatever words it holds", async (_, text) => {
  const result = await judge(text, "429 rate limit, retrying");
  expect(result).toEqual({ kind: "answer", answer: JSON.parse(whole), text });
});

test.each([
  ["trailing commas", whole.replace(/(["}\]])(?=\n *[}\]])/g, "$1,")],
  ["missing commas", whole.replaceAll(",\n", "\n")],
  ["curly quotation marks", whole.replace(/"(.*?)"/g, "“$1”")],
  ["Python's spelling", whole.replaceAll('"', "'").replace("true", "True")],
  ["bare keys", whole.replace(/"(\w+)":/g, "$1:")],
  ["no-break spaces", whole.replaceAll("  ", "\u00a0\u00a0")],
  ["a comment", whole.replace('"give-up",', '"give-up", // it\'s "wrong" }')],
  ["a percentage", answerOf({ confidence: 85 })],
  ["numbers as text", answerOf({ confidence: "0.85", severity: "4", decisive: "True" })],
  ["a severity in words", answerOf({ severity: "High" })],
  ["a severity in both ways", answerOf({ severity: "4 (high)" })],
  ["a percent sign", answerOf({ confidence: "85%" })],
  ["lines as a list", answerOf({ citations: cited([2, 3]) })],
  ["one item for a list", answerOf({ citations: point.citations[0] })],
  ["an option in another case", answerOf({ move: "GIVE_UP" })],
  ["a language's other name", answerOf({ check: { language: "JavaScript", expect: "4" } })],
])("an answer with %s is read, and marked as mended", (_, text) => {
  expect(read(text)).toEqual({
    kind: "answer",
    answer: JSON.parse(whole),
    mended: expect.arrayContaining([expect.any(String)]),
  });
});

test.each([
  ["if (a) {\r\n\treturn;\r\n}", "if (a) {\n\treturn;\n}"],
  [String.raw`id = /\d+\./;\nrun(\"x\")`, 'id = /\\d+\\./;\nrun("x")'],
  ['log("a", "b") + "" + x["c"]', 'log("a", "b") + "" + x["c"]'],
  ['the "job"', 'the "job"'],
  ["“a”\u00a0‘b’, } // c\n</b> ... &quot;", "“a”\u00a0‘b’, } // c\n</b> ... &quot;"],
])("mending leaves the text %j as it was typed", (text, words) => {
  expect(read(typed(text)).answer.points[0].words).toBe(words);
});

test.each([
  ["a promise to read", "I'll read the files now."],
  ["another shape", '{"points": 3}'],
  ["a cut copy and a whole one", whole.slice(0, 40) + whole],
  ["a confidence in words", answerOf({ confidence: "high" })],
  ["a confidence on an unknown scale", answerOf({ confidence: 4 })],
  ["a prediction that may have lost digits", whole.replace('"4"', "4.0")],
  ["null for the findings", '{"points": null, "summary": "I could not read it."}'],
  ["a missing value", whole.replace(/"check": \{[^}]*\}/, '"check": ')],
  ["a missing bracket", whole.replace(/\]/, "")],
  ["items left out", '{"points": [ /* as above */ ], "summary": "One bug."}'],
  ["dots for items", '{"points": [...], "summary": "One bug."}'],
  ["marks that may end the string", typed('f("a", "b": "c')],
  ["two fields with no comma", typed('a" "check": "b')],
  ["backslashes that are half escaped", typed(String.raw`/\bid\d/`)],
  ["line breaks that are half escaped", typed("print('a\\n')\nrun()")],
  ["two answers that differ", `${whole}\nA clean change would get:\n${draft}`],
  ["a draft, and an answer that cannot be read", `${draft}\n${answerOf({ severity: 9 })}`],
  ["a draft, and an answer of another shape", `${draft}\nFinal: {"issues": ["A bug."]}`],
  ["a draft within a broken answer", `{"points": oops, "was": ${draft}}`],
  ["a draft, and an answer in YAML", `${draft}\nNo:\npoints:\n  - claim: A bug.`],
  ["its findings, and then none", whole.replace(/\n\}$/, ', "points": [] }')],
  ["two severities", whole.replace('"severity": 4,', '"severity": 4, severity: 1,')],
  ["a severity that contradicts itself", answerOf({ severity: "1 (critical)" })],
  ["a thought alone", `<think>${draft}</think>`],
])("%s is asked for again", async (_, text) => {
  expect((await judge(text)).kind).toBe("malformed");
});

test.each([
  ["nothing", " \n", "", "empty"],
  ["a whole copy and a cut one", whole + whole.slice(0, 20), "", "truncated"],
  ["a draft, and a fence that just opens", `${draft}\nWait:\n\`\`\`json\n`, "", "truncated"],
  ["a rate limit on stderr alone", "", "Error 429: rate limit exceeded", "rate-limit"],
  ["over 16 MB", answerOf({ words: "x".repeat(2 ** 24) }), "", "truncated"],
])("%s is no answer", async (_, text, diagnostics, kind) => {
  expect((await judge(text, diagnostics)).kind).toBe(kind);
});

test.each([{}, "", "None"])("%j for a check means that there is none", (check) => {
  expect(read(answerOf({ check })).answer.points[0].check).toBeNull();
});

const signs = ['"', "\\", "}", "]", "{", ",", ":", "\n", " ", "a", "”", "'", "</think>", draft];
const words = fc.array(fc.constantFrom(...signs), { maxLength: 8 }).map((some) => some.join(""));
const slip = fc.constantFrom(
  (text) => text,
  (text) => JSON.stringify(JSON.parse(text)),
  (text) => text.replace(/\n\}$/, ",\n}"),
  (text) => text.replace("0.85", "85"),
);
const prefixes = (text, from) =>
  Array.from({ length: text.length - from }, (_, more) => text.slice(0, from + more));

test("a reply is read as it was meant, and no prefix of it is read at all", () => {
  const lead = fc.constantFrom("", "```json\n", `<think>\n${draft}\n</think>\n`);
  const property = fc.property(lead, words, slip, (lead, words, slip) => {
    const text = lead + slip(answerOf({ words }));
    expect(read(text).answer).toEqual(JSON.parse(answerOf({ words })));
    expect(prefixes(text, 0).filter((cut) => read(cut).kind === "answer")).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 25 });
});

test("no reply is read as a draft within it, however its last answer is damaged", () => {
  const between = fc.constantFrom("", "\n", "\nWait. Final: ", "\n</think>\n", "\n```json\n");
  const damage = fc.tuple(
    fc.nat(whole.length),
    fc.nat(30),
    words.filter((one) => !one.includes(draft)),
  );
  const property = fc.property(
    between,
    damage,
    fc.boolean(),
    (between, [at, lost, added], isCut) => {
      const kept = whole.slice(0, at + 1);
      const last = isCut ? kept : kept + added + whole.slice(at + 1 + lost);
      expect(read(draft + between + last).answer).not.toEqual(JSON.parse(draft));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
