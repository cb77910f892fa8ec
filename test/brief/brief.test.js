import { expect, test } from "vitest";
import { Brief, freezeBrief } from "../../src/brief/brief.ts";

test("a later part wins, and a part that says nothing changes nothing", () => {
  const file = { question: "Ship?", options: ["a", "b"], tieRule: "human", useCase: "policy" };
  const brief = freezeBrief(
    file,
    { options: ["c", "d"], tieRule: "score" },
    { options: [], useCase: " " },
  );
  expect(brief).toEqual({
    ...file,
    options: ["c", "d"],
    tieRule: "score",
    criteria: [],
    constraints: [],
  });
  expect(Brief.parse(brief)).toEqual(brief);
});

test("context and constraints add up", () => {
  const file = { question: "Ship?", context: "First.", constraints: ["No downtime"] };
  const brief = freezeBrief(file, { context: "Second.", constraints: ["Node 20", "No downtime"] });
  expect(brief).toMatchObject({
    context: "First.\n\nSecond.",
    constraints: ["No downtime", "Node 20"],
  });
});

test("a question that is replaced stays as context, unless it is the same", () => {
  expect(freezeBrief({ question: "The plan." }, { question: "Ship?" })).toMatchObject({
    question: "Ship?",
    context: "The plan.",
  });
  expect(freezeBrief({ question: "Ship?\n" }, { question: "Ship?" }).context).toBeUndefined();
});

test("a decision stands in for a missing question", () => {
  expect(freezeBrief({ decision: "Pick one" })).toMatchObject({
    question: "Pick one",
    decision: "Pick one",
  });
});

test.each([
  [{ question: " \n" }, "has no question"],
  [{ options: ["keep"] }, 'only one option, "keep"'],
  [{ options: ["Keep it", "keep  it"] }, 'option "keep it" twice'],
  [{ options: ["keep", " "] }, "an empty option"],
  [{ criteria: [{ name: "Cost" }, { name: "cost" }] }, 'criterion "cost" twice'],
  [{ criteria: [{ name: "Cost", weight: -5 }] }, "the weight -5"],
])("%j is refused", (part, cause) => {
  expect(() => freezeBrief({ question: "Ship?", ...part })).toThrow(cause);
});

test("the limit counts bytes, over all parts", () => {
  const half = "é".repeat(128 * 1024);
  expect(freezeBrief({ question: half }, { context: half }).context).toBe(half);
  expect(() => freezeBrief({ question: half }, { context: `${half}.` })).toThrow("limit of 512 KB");
});
