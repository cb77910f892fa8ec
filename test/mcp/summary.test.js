import { expect, test } from "vitest";
import { panel } from "../../dist/index.js";
import { verdictSummary } from "../../src/mcp/summary.ts";
import { cart, differing, minor } from "../support/panel.js";
import { scratch } from "../support/scratch.js";
import { isolated, scripted } from "../support/seats.js";

test("a seat's 200 KB become a short result that keeps the dissent and says what it left out", async () => {
  const long = (start) => `${start} \u001b[2J${"😀".repeat(1500)}`;
  const { position } = differing.ash;
  const remarks = Array.from({ length: 40 }, (_, index) => minor(long(`Remark ${index}.`)));
  const wordy = { ...position, claims: [...position.claims, ...remarks] };
  const lastWord = { ...differing.ash["cross-examination"], recommendation: long("Keep it.") };
  const seats = [
    scripted("ash", { ...differing.ash, position: wordy, "cross-examination": lastWord }),
    scripted("elm", differing.elm),
  ];
  const options = { cwd: scratch(cart), env: isolated(), smokeTest: false };
  const summary = await verdictSummary(
    await panel({ question: "Keep the fee?", seats, ...options }),
  );

  expect(Buffer.byteLength(JSON.stringify(wordy))).toBeGreaterThan(200_000);
  const text = JSON.stringify(summary);
  expect(text.length).toBeLessThan(10_000);
  expect(text).not.toMatch(/(?<!\\)\\u(001b|d[89a-f])/);
  expect(summary.answer).toContain("[cut]");
  expect(summary.answer).toContain("I now recommend no.");

  const [dissent, open] = summary.sections.slice(-2);
  expect(dissent).toEqual({
    title: "Surviving dissent",
    points: [expect.stringContaining("is fair."), expect.stringContaining("is unfair.")],
  });
  expect(open.points.length + open.more).toBe(41);
});
