import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { judgeText } from "../../dist/hearing/attempt.js";

const question = { schema: z.object({ words: z.string(), more: z.array(z.object({})) }) };
const answerOf = (words) => JSON.stringify({ words, more: [{}] });
const whole = answerOf("Mind the rate limit } and the quota.");
const judge = (text, diagnostics) => judgeText({ text, diagnostics }, question);

test.each([
  ["alone", whole],
  ["between prose", `Here it is:\n${whole}\nI hope that helps {really}.`],
  ["in a fence with Windows line ends", `\`\`\`json\r\n${whole}\r\n\`\`\`\r\n`],
  ["after another object", `I called {"tool": "read"} first. ${whole}`],
  ["after a brace that is never closed", `Like {"this:\n\`\`\`json\n${whole}\n\`\`\``],
])("an answer is found %s, whatever words it holds", async (_, text) => {
  expect(await judge(text, "429 rate limit, retrying")).toMatchObject({
    kind: "answer",
    answer: JSON.parse(whole),
  });
});

test.each([
  ["a promise to read", "I'll read the files now.", "", "malformed"],
  ["nothing", " \n", "", "empty"],
  ["two copies", whole + whole, "", "malformed"],
  ["a whole copy and a cut one", whole + whole.slice(0, 20), "", "truncated"],
  ["a cut copy and a whole one", whole.slice(0, 20) + whole, "", "malformed"],
  ["another shape", '{"words": 3}', "", "malformed"],
  ["a rate limit on stderr alone", "", "Error 429: rate limit exceeded", "rate-limit"],
  ["over 16 MB", answerOf("x".repeat(2 ** 24)), "", "truncated"],
])("%s is no answer", async (_, text, diagnostics, kind) => {
  expect((await judge(text, diagnostics)).kind).toBe(kind);
});

test("an answer cut at any point is never repaired", async () => {
  const property = fc.asyncProperty(fc.string(), fc.nat(), async (words, at) => {
    const text = answerOf(words);
    expect((await judge(text.slice(0, at % text.length))).kind).not.toBe("answer");
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
