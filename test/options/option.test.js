import { expect, test } from "vitest";
import { evalOptions } from "../../src/eval/options.ts";
import { commonOptions } from "../../src/options/common.ts";
import { checkOptions, offeredTo, settle } from "../../src/options/option.ts";
import { loadDeclarations, optionsOf } from "../../src/protocols/catalog.ts";

const declared = { ...commonOptions, ...evalOptions };
const fromText = (key, ...texts) =>
  checkOptions(declared, { [key]: declared[key].read(texts) })[key];

test.each([
  ["maxCost", ["$1.50"], 1.5],
  ["maxCost", ["0"], 0],
  ["maxCalls", ["3", "4"], 4],
  ["runChecks", [" Yes "], true],
  ["failOn", ["Dont, human_call", "ship"], ["dont", "human-call", "ship"]],
  ["context", ["One.", "Two."], "One.\n\nTwo."],
  ["checks", ["tests=A=1 npm test"], { tests: "A=1 npm test" }],
])("%s reads %j", (key, texts, value) => {
  expect(fromText(key, ...texts)).toEqual(value);
});

test.each([
  ["maxCost", ["1,50"]],
  ["maxCost", [""]],
  ["timeout", ["10m"]],
  ["concurrency", ["0"]],
  ["limit", ["1.5"]],
  ["failOn", ["nope"]],
  ["briefFile", ["a.md", "b.md"]],
  ["checks", ["npm test"]],
  ["checks", ["a=1", "a=2"]],
])("%s refuses %j, and says what it takes", (key, texts) => {
  const refusal = { code: "usage", next: `Give ${declared[key].wanted}.` };
  expect(() => fromText(key, ...texts)).toThrow(expect.objectContaining(refusal));
});

test.each([
  { failOn: ["nope"] },
  { maxCost: Number.NaN },
  { runChecks: "false" },
  { seats: "codex" },
])("a program's %j is refused", (given) =>
  expect(() => checkOptions(declared, given)).toThrow(`${Object.keys(given)} cannot be`),
);

test("what is given outranks the config, and the config sets only its own keys", () => {
  const config = { timeout: 30, maxCost: 5, sandbox: false };
  const settled = settle(commonOptions, { maxCost: 0 }, config);
  expect(settled).toMatchObject({ maxCost: 0, timeout: 30, sandbox: true, maxSeats: 3 });
});

test("no protocol lets an agent run a command, lift the sandbox, name a config or write", async () => {
  for (const declaration of await loadDeclarations()) {
    const offered = Object.keys(offeredTo("mcp", optionsOf(declaration)));
    expect(offered).toContain("seats");
    for (const key of ["checks", "sandbox", "config", "out", "include", "useApiKeys"]) {
      expect(offered).not.toContain(key);
    }
  }
});
