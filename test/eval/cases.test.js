import { join } from "node:path";
import { expect, test } from "vitest";
import { readCases } from "../../src/eval/cases.ts";
import { rate } from "../../src/eval/rate.ts";
import { casesFile, jsonl } from "./support.js";

const plain = { id: "a", question: "Why?", truth: "1" };
const read = (...given) => readCases(casesFile(...given)[0]);

test("a byte-order mark, CRLF, blank lines, nulls and further keys change nothing", async () => {
  const untidy = { ...plain, truth: 1, context: null, check: null, source: "elsewhere" };
  expect(await read(`\uFEFF\r\n${JSON.stringify(untidy)}\r\n \r\n`)).toEqual([
    { ...plain, line: 2 },
  ]);
});

test.each([
  ["cut short", '{"id": "b", "question"', "not one whole JSON object"],
  ["a list", "[]", "not a JSON object"],
  ["without a truth", { truth: undefined }, 'no "truth"'],
  ["with a fraction for its truth", { truth: 1.5 }, "text in quotes"],
  ["with an empty question", { question: " " }, "not empty"],
  ["with a used id", { id: "a" }, 'Line 1 has the id "a"'],
  ["with a mistyped key", { Contxt: "x" }, 'Did you mean "context"?'],
  ["whose truth abstains", { truth: "Undecided" }, "never wins"],
  ["whose truth is no option", { options: ["2", "3"] }, "none of its options"],
  ["with one option", { options: ["1"] }, "only one option"],
  ["over the brief's limit", { context: "x".repeat(600_000) }, "limit of 512 KB"],
  ["with no such project", { project: "gone" }, "is not a folder"],
  ["with a check in Ruby", { check: { language: "ruby", script: "1" } }, "sh, node or python"],
  ["with half an answer", { recorded: { ash: { position: "1" } } }, '"recorded.ash.family"'],
])("a case %s is refused by its line number", async (_, bad, words) => {
  const line = typeof bad === "string" ? bad : JSON.stringify({ ...plain, id: "b", ...bad });
  const { message, next } = await read(`${jsonl([plain])}\n${line}\n`).catch((error) => error);
  expect(message).toContain("line 3");
  expect(`${message} ${next}`).toContain(words);
});

test("a file with no case is refused", async () => {
  await expect(read("\n")).rejects.toThrow("has no cases");
});

test("a project counts from the cases file", async () => {
  const [file, { cwd }] = casesFile([{ ...plain, project: "app" }], { "app/a.js": "" });
  expect((await readCases(file))[0].project).toBe(join(cwd, "app"));
});

test("a project may hold the cases file only if git ignores it", async () => {
  const cases = [{ ...plain, project: "." }];
  await expect(read(cases)).rejects.toThrow("the seats could read the answers");
  expect(await read(cases, { ".gitignore": "cases.jsonl" })).toHaveLength(1);
});

test.each([
  [81, 263, [0.2553, 0.3662]],
  [0, 20, [0, 0.1611]],
  [1, 29, [0.0061, 0.1718]],
  [20, 20, [0.8389, 1]],
  [0, 0, [0, 1]],
])("the 95%% interval of %i in %i is Wilson's", (count, of, interval) => {
  expect(rate(count, of).interval).toEqual(interval);
});
