import fc from "fast-check";
import { expect, test } from "vitest";
import { chair } from "../../../dist/protocols/committee/chair.js";

const weights = [50, 33, 17];
const criteria = weights.map((weight) => ({ name: `c${weight}`, weight }));
const level = [3, 3, 3];

function ranks(first, { A = level, B = level, accuses = [], same = false, marks = [] } = {}) {
  return {
    first,
    scores: Object.entries({ A, B }).flatMap(([candidate, scores]) =>
      scores.map((score, at) => ({ candidate, criterion: criteria[at].name, score })),
    ),
    violations: accuses.map((candidate) => ({ candidate })),
    sameDecision: same,
    combinable: marks,
  };
}

function papers(rankings, { open = ["A", "B"], ...rules } = {}) {
  const candidates = ["A", "B"].map((id) => ({
    id,
    parts: [{ id: `${id}1` }, { id: `${id}2` }],
    couldCombine: open.includes(id) ? "Some." : null,
  }));
  return { criteria, margin: 50, tieRule: "default", candidates, rankings, ...rules };
}

const by50 = [4, 3, 3];
const lead51 = [ranks("A", { A: [3, 3, 5] }), ranks("B", { A: [3, 3, 4] })];
const marks = ["A1", "B2"];
const fork = ["unresolved", []];

// biome-ignore format: a table
test.each([
  ["both rank B first, whatever the scores", [ranks("B", { A: [5, 5, 5] }), ranks("B")], {}, "unanimous", ["B"]],
  ["both call them the same", [ranks("A", { same: true }), ranks("B", { same: true })], {}, "unanimous", ["A", "B"]],
  ["only one calls them the same", [ranks("A", { same: true }), ranks("B")], {}, ...fork],
  ["a lead of 50 is within the margin", [ranks("A", { A: by50 }), ranks("B")], {}, ...fork],
  ["a lead of 51 passes it", lead51, {}, "weighted-score decision", ["A"]],
  ["a lead of 51 is within a margin of 51", lead51, { margin: 51 }, ...fork],
  ["level scores do not pass a margin of 0", [ranks("A"), ranks("B")], { margin: 0 }, ...fork],
  ["the score tie rule allows no synthesis", [ranks("A", { marks }), ranks("B", { marks })], { tieRule: "score" }, ...fork],
  ["the synthesis tie rule outranks the scores", lead51.map((r) => ({ ...r, combinable: marks })), { tieRule: "synthesis" }, "compatible synthesis", ["A", "B"]],
  ["high stakes make even one rank advice", [ranks("B"), ranks("B")], { stakes: "medical" }, ...fork],
  ["the human tie rule outranks the scores", lead51, { tieRule: "human" }, ...fork],
  ["the human tie rule outranks a synthesis", [ranks("A", { marks }), ranks("B", { marks })], { tieRule: "human" }, ...fork],
  ["the human tie rule leaves agreement alone", [ranks("A"), ranks("A")], { tieRule: "human" }, "unanimous", ["A"]],
  ["the top scorer is disqualified", [0, 1].map(() => ranks("A", { A: [5, 5, 5], accuses: ["A"] })), {}, "by disqualification", ["B"]],
  ["both are disqualified", [0, 1].map(() => ranks("A", { accuses: ["A", "B"] })), {}, ...fork],
  ["one accuses the candidate that is left", [ranks("B", { accuses: ["A", "B"] }), ranks("B", { accuses: ["A"] })], {}, ...fork],
  ["one accuses the unanimous winner", [ranks("A", { accuses: ["A"] }), ranks("A")], {}, ...fork],
  ["one accuses the top scorer twice", [ranks("A", { A: [5, 5, 5] }), ranks("B", { accuses: ["A", "A"] })], {}, ...fork],
  ["one accuses the loser", [ranks("A", { accuses: ["B"] }), ranks("A")], {}, "unanimous", ["A"]],
  ["both mark a part of each", [ranks("A", { marks }), ranks("B", { marks })], {}, "compatible synthesis", ["A", "B"]],
  ["the scores come before a synthesis", [ranks("A", { marks, B: [5, 5, 5] }), ranks("B", { marks })], {}, "weighted-score decision", ["B"]],
  ["one revision saw nothing to combine", [ranks("A", { marks }), ranks("B", { marks })], { open: ["A"] }, ...fork],
  ["they mark different parts of B", [ranks("A", { marks }), ranks("B", { marks: ["A1", "B1"] })], {}, ...fork],
])("the chair, where %s", (_, rankings, rules, rule, chosen) => {
  expect(chair(papers(rankings, rules))).toMatchObject({ rule, chosen });
});

test("totals are both members' scores times the weights", () => {
  expect(chair(papers(lead51)).totals).toEqual({ A: 651, B: 600 });
  expect(chair(papers([ranks("A", { A: by50 }), ranks("B")])).totals).toEqual({ A: 650, B: 600 });
});

test("floating-point dust does not tip a lead over the margin", () => {
  const dusty = [0.1, 0.2, 99.7].map((weight, at) => ({ ...criteria[at], weight }));
  const rankings = [
    ranks("A", { A: [1, 1, 0], B: [0, 0, 0] }),
    ranks("B", { A: [0, 0, 0], B: [0, 0, 0] }),
  ];
  expect(chair(papers(rankings, { criteria: dusty, margin: 0.3 })).rule).toBe("unresolved");
});

test("a synthesis is exactly the parts that both marked", () => {
  const rankings = [
    ranks("A", { marks: ["A1", "A2", "B2"] }),
    ranks("B", { marks: ["A1", "B1", "B2"] }),
  ];
  expect(chair(papers(rankings)).parts).toEqual(["A1", "B2"]);
});

test("the user's choice settles a fork, and overrules nothing else", () => {
  const settled = { rule: "human-adjudicated", chosen: ["B"], parts: ["B1", "B2"] };
  expect(chair(papers([ranks("A"), ranks("B")]), "B")).toMatchObject(settled);
  expect(chair(papers([ranks("A"), ranks("A")]), "B").chosen).toEqual(["A"]);
});

const scores = fc.array(fc.integer({ min: 2, max: 4 }), { minLength: 3, maxLength: 3 });
const mostly = (usual, other) =>
  fc.oneof({ arbitrary: fc.constant(usual), weight: 1 }, { arbitrary: other, weight: 1 });
const anyRanking = fc.record({
  first: fc.constantFrom("A", "B"),
  A: scores,
  B: scores,
  accuses: mostly([], fc.subarray(["A", "B"])),
  same: fc.boolean(),
  marks: fc.subarray(["A1", "A2", "B1", "B2"], { minLength: 1 }),
});
const anyPapers = fc
  .tuple(
    anyRanking,
    anyRanking,
    mostly(["A", "B"], fc.subarray(["A", "B"])),
    mostly("default", fc.constantFrom("default", "human")),
  )
  .map(([one, two, open, tieRule]) =>
    papers(
      [one, two].map((r) => ranks(r.first, r)),
      { open, tieRule },
    ),
  );
const samples = fc.sample(anyPapers, { seed: 4, numRuns: 600 });

const swapLabels = (value) =>
  JSON.parse(
    JSON.stringify(value).replace(
      /"([AB])(\d?)"/g,
      (_, label, part) => `"${label === "A" ? "B" : "A"}${part}"`,
    ),
  );
const gist = ({ rule, chosen, parts, totals, disqualified }) => ({
  ...{ rule, totals },
  ...{ chosen: chosen.toSorted(), parts: parts.toSorted(), disqualified: disqualified.toSorted() },
});

test("the samples reach every rule", () => {
  expect(new Set(samples.map((sample) => chair(sample).rule)).size).toBe(5);
});

test("swapping the members never changes the decision", () => {
  for (const sample of samples) {
    const swapped = {
      ...sample,
      rankings: sample.rankings.toReversed(),
      candidates: sample.candidates.toReversed(),
    };
    expect(chair(swapped)).toEqual(chair(sample));
  }
});

test("swapping the labels never changes the decision", () => {
  for (const sample of samples) {
    expect(gist(swapLabels(chair(swapLabels(sample))))).toEqual(gist(chair(sample)));
  }
});
