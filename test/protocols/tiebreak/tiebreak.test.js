import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { tiebreak } from "../../../dist/index.js";
import { render } from "../../../dist/runs/render.js";
import { resume } from "../../../dist/runs/resume.js";
import { argument, patched, tiebreakers, ties } from "../../support/debate.js";
import { cart, invented, real } from "../../support/panel.js";
import { scratch } from "../../support/scratch.js";
import { isolated, scripted } from "../../support/seats.js";

const seated = (changes = {}) =>
  Object.entries(tiebreakers).map(([name, steps]) =>
    scripted(name, { ...steps, ...changes[name] }),
  );

/** With no seats given there are none to find, so a run that looked for any would be refused. */
const run = (options) => tiebreak({ cwd: scratch(cart), env: isolated(), ...options });

const scoresIn = (files) => join(scratch({ ...ties, ...files }), "scores.json");
const passing = (scores) =>
  Object.fromEntries(Object.entries(scores).map(([name, score]) => [name, { pass: true, score }]));

describe("scores", () => {
  test.each([
    ["a clear leader", passing({ a: 86.9, b: 90 }), "decided", "b"],
    [
      "the only one to pass",
      { a: { pass: false, score: 99 }, ...passing({ b: 98 }) },
      "decided",
      "b",
    ],
    ["nobody, if none passes", { a: { pass: false }, b: { pass: false } }, "human-call", null],
  ])("names %s with no seat and no call", async (_, results, outcome, winner) => {
    const verdict = await run({ scores: { results } });
    expect(verdict).toMatchObject({ outcome, winner, calls: 0, claims: [], result: null });
    expect(await render(verdict, "markdown")).toContain("No model was called.");
  });

  test("a gap of exactly the margin is a tie, in decimals too", async () => {
    const scores = { results: passing({ a: 4.4, b: 1.4 }) };
    await expect(run({ scores })).rejects.toThrow(/too close to call, and a has no patch/);
    expect((await run({ scores, margin: 2.9 })).winner).toBe("a");
  });

  test("close ones are debated blind, each applied in a folder of its own", async () => {
    const seen = {};
    const look = ({ cwd: root }) => {
      for (const folder of [".", "_tribunal/candidates/A", "_tribunal/candidates/B"]) {
        seen[folder] = readFileSync(join(root, folder, "src/cart.js"), "utf8")
          .split("\n")[3]
          .trim();
      }
      const path = "_tribunal/candidates/A/src/cart.js";
      const citations = [{ path, lines: "4", quote: patched.guard }];
      return { arguments: [argument("A is right.", { citations })] };
    };
    const cwd = scratch(cart);
    const seats = seated({ ash: { argument: look } });
    const verdict = await run({ cwd, seats, scores: scoresIn() });

    expect(Object.values(seen)).toEqual([real.quote, patched.guard, patched.count]);
    expect(verdict).toMatchObject({ outcome: "decided", winner: "guard", calls: 6 });
    expect(verdict.claims[0].citations[0].status).toBe("exact");
    expect(readFileSync(join(cwd, "src/cart.js"), "utf8")).toBe(cart["src/cart.js"]);
    for (const { prompt } of seats.flatMap(({ requests }) => requests)) {
      expect(prompt).toContain("Charge no fee on an empty cart.");
      expect(prompt).not.toMatch(/\b(guard|91|89)\b/);
    }
  });

  test("the runner-up can win after a pause, and a third within the margin is named", async () => {
    const scores = JSON.parse(ties["scores.json"]);
    scores.results = passing({ guard: 89, count: 91, third: 88.5 });
    const judge = [{ kind: "timeout", message: "Too slow." }, tiebreakers.ash.judge];
    const invents = { arguments: [argument("A is right.", { citations: [invented] })] };
    const onlyB = { ...judge[1], arguments: judge[1].arguments.slice(1) };
    const seats = seated({
      ash: { argument: invents, judge: [judge[0], onlyB] },
      elm: { judge: onlyB },
    });
    const env = isolated();
    const paused = await run({
      env,
      seats,
      scores: scoresIn({ "scores.json": JSON.stringify(scores) }),
    });
    expect(paused.state).toBe("paused");

    const verdict = await resume(paused.run, { env, seats });
    expect(verdict).toMatchObject({ winner: "guard", sides: { A: "count", B: "guard" } });
    expect(verdict.warnings).toContain("Also within the margin, and not debated: third.");
  });

  test("reads a file with a byte-order mark, CRLF and quoted values", async () => {
    const results = { a: { pass: "true", score: "9" }, b: { pass: "TRUE", score: "80" } };
    const text = `\uFEFF${JSON.stringify({ results }, null, 2).replaceAll("\n", "\r\n")}`;
    expect((await run({ scores: scoresIn({ "scores.json": text }) })).winner).toBe("b");
  });

  test("reads a pasted file with a comment and a trailing comma", async () => {
    const text =
      '```json\n// Today\n{"results": {\n\u00a0"a": {"pass": true, "score": 9},\n}}\n```';
    expect((await run({ scores: scoresIn({ "scores.json": text }) })).winner).toBe("a");
  });

  test.each([
    [{ "scores.json": "{" }, /cannot read .*scores.json as JSON/],
    [{ "scores.json": "[]" }, /the whole must be a JSON object/],
    [{ "scores.json": '{"results": {}}' }, /results must be at least one result/],
    [{ "scores.json": '{"results": {"a": {"pass": true}}}' }, /results.a.score must be a number/],
    [{ "scores.json": '{"results": {"a": {"pass": true, "score": "9,5"}}}' }, /must be a number/],
    [{ "scores.json": '{"results": {"a": {"score": 1}}}' }, /results.a.pass must be true or false/],
    [
      { "count.patch": ties["count.patch"].replace("100", "50") },
      /count: The patch does not apply/,
    ],
  ])("refuses %j before any call", async (files, message) => {
    const seats = seated();
    await expect(run({ seats, scores: scoresIn(files) })).rejects.toThrow(message);
    expect(seats[0].requests).toEqual([]);
  });
});

describe("reviews", () => {
  const named = (...texts) => texts.map((text, at) => ({ name: ["codex", "claude"][at], text }));
  const cite = ({ path, lines, quote }) => `${path}:${lines} reads \`${quote}\`, and`;

  test("that agree need no seat, and still have their citations checked", async () => {
    const verdict = await run({
      reviews: named(ties["object.md"], `Do not merge.\n\n- ${cite(invented)} is a bug.`),
    });
    expect(verdict).toMatchObject({ outcome: "reported", winner: null, calls: 0 });
    expect(verdict.claims).toMatchObject([
      { seats: ["codex"], status: "open", citations: [{ status: "exact" }] },
      { seats: ["claude"], status: "dropped", citations: [{ status: "misquoted" }] },
    ]);
    expect(verdict.warnings).toEqual(["claude has citations that fail: 1 of 1."]);
    expect(await render(verdict, "markdown")).toMatch(/^# No conflict: both object\./);
  });

  test("whose verdict is not plain are heard, and the report says why", async () => {
    const reviews = named(ties["approve.md"], "This is nowhere near ready to merge.");
    const verdict = await run({ seats: seated(), reviews });
    expect(verdict).toMatchObject({ calls: 6, condition: { conflicts: [{ over: "unclear" }] } });
    expect(await render(verdict, "markdown")).toContain("There is no plain verdict in claude");
  });

  test("that conflict are debated without their names or their failed quotes", async () => {
    const seats = seated();
    const reviews = named(
      `# Codex review\n\nReviewer: Codex\n\n${ties["approve.md"]}`,
      `${ties["object.md"]}- ${cite(invented)} skips coupons.\n`,
    );
    const verdict = await run({ seats, reviews });
    expect(verdict).toMatchObject({ outcome: "decided", winner: "codex", calls: 6 });
    expect(verdict.condition.conflicts).toEqual([{ over: "verdict" }]);
    for (const { prompt } of seats.flatMap(({ requests }) => requests)) {
      expect(prompt).toContain("bills empty carts");
      expect(prompt).not.toMatch(/codex|claude|coupon/i);
    }
    expect(await render(verdict, "markdown")).toContain("skips coupons");
  });
});

test.each([
  [{}, /scores, or exactly two reviews/],
  [{ reviews: ["a.md"] }, /scores, or exactly two reviews/],
  [{ reviews: ["a.md", "b.md"], scores: "s.json" }, /scores, or exactly two reviews/],
  [{ reviews: ["a.md", "a.md"] }, /Both reviews are a.md/],
  [{ reviews: ["a.md", "b.md"], margin: 1 }, /--margin is for scores/],
  [{ reviews: ["a", "b"].map((name) => ({ name, text: " " })) }, /The review a is empty/],
  [{ scores: "s.json", margin: -1 }, /margin cannot be -1/],
])("%j is refused", async (options, message) => {
  await expect(run(options)).rejects.toThrow(message);
});
