import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { committee, render, resume } from "../../../dist/index.js";
import { stakesOf } from "../../../dist/protocols/committee/gate.js";
import { readTieRule } from "../../../dist/protocols/committee/tie-rule.js";
import {
  DROP,
  forked,
  KEEP,
  members,
  proposal,
  ranking,
  reason,
  revision,
  rubric,
  unanimous,
} from "../../support/committee.js";
import { cart, invented } from "../../support/panel.js";
import { scratch } from "../../support/scratch.js";
import { relayed } from "../../support/script.js";
import { isolated, scripted } from "../../support/seats.js";
import { strictFaults } from "../../support/strict-schema.js";

function sitting(scripts, traits = {}) {
  const seats = Object.entries(scripts).map(([name, script]) =>
    scripted(name, script, traits[name]),
  );
  const [env, cwd] = [isolated(), scratch(cart)];
  const folder = ({ run }) => join(env.TRIBUNAL_HOME, "runs", run);
  return {
    seats,
    env,
    meet: (options) => committee({ ...rubric, seats, env, cwd, ...options }),
    files: (result) => readdirSync(folder(result)).filter((name) => !name.startsWith(".")),
    read: (result, name) => readFileSync(join(folder(result), name), "utf8"),
  };
}

test("three rounds make a decision, and only it and the verdict stay", async () => {
  const { meet, seats, files, read } = sitting(unanimous);
  const verdict = await meet({ useCase: "policy" });

  expect(verdict).toMatchObject({
    outcome: "decided",
    rule: "unanimous",
    position: DROP,
    calls: 6,
  });
  expect(files(verdict)).toEqual(["decision.md", "verdict.json"]);
  const said = [
    "Use case: policy",
    "| Fairness | 60 | 3 + 3 | 3 + 3 |",
    "Sales fall.",
    "Tell the shop.",
  ];
  const kept = [
    KEEP,
    "Who should pay.",
    "It is close.",
    ...verdict.claims.map(({ claim }) => claim),
  ];
  for (const words of [...said, ...kept]) expect(read(verdict, "decision.md")).toContain(words);
  expect(seats[0].requests.flatMap(({ schema }) => strictFaults(schema))).toEqual([]);
});

test("members propose blind, read each other unnamed, and rank in opposite orders", async () => {
  const named = {
    ...unanimous.ash,
    proposal: proposal(KEEP, reason("As Claude, I find it fair.")),
  };
  const { meet, seats, files } = sitting({ ...unanimous, ash: named });
  const verdict = await meet({ keepTranscript: true });
  const [ash, elm] = seats.map(({ requests }) => requests.map(({ prompt }) => prompt));
  const order = (prompt) =>
    relayed(prompt)
      .filter(({ id }) => /^candidate-\d$/.test(id))
      .map(({ claim }) => claim);

  expect(ash[0]).toBe(elm[0]);
  expect(elm[1]).toContain("Proposal B (yours)");
  expect(elm[1]).toContain("As [a seat], I find it fair.");
  expect(order(ash[2]).toSorted()).toEqual([DROP, KEEP]);
  expect(order(elm[2])).toEqual(order(ash[2]).toReversed());
  expect([...ash, ...elm].join()).not.toMatch(/\b(ash|elm)\b/);
  expect(ash[2] + elm[2]).not.toMatch(/yours|\bR\d/);
  const rounds = [1, 2, 3].flatMap((n) => [`round-${n}-ash.prompt.md`, `round-${n}-elm.md`]);
  expect(files(verdict)).toEqual(expect.arrayContaining(["brief.md", "decision.md", ...rounds]));
});

test("ranks, scores, parts and words are mapped back from each member's order", async () => {
  const firstSeen = ranking(KEEP, {
    scores: { [KEEP]: [3, 4] },
    combines: [`Then: ${DROP}`],
    objection: "Candidate-1 needs candidate-2.1, by reason-1.",
  });
  const always = { ...firstSeen, first: "candidate-1" };
  const verdict = await sitting(members(always, always)).meet();

  expect(verdict).toMatchObject({
    rule: "weighted-score decision",
    chosen: ["A"],
    totals: { A: 680, B: 600 },
  });
  expect(verdict.rankings.map(({ first }) => first).sort()).toEqual(["A", "B"]);
  for (const { order, first, objection, combinable } of verdict.rankings) {
    expect([first, combinable]).toEqual([order[0], ["B2"]]);
    const ground = { A: "R1", B: "R2" }[first];
    expect(objection).toBe(`Candidate ${order[0]} needs ${order[1]}1, by ${ground}.`);
  }
});

test("a synthesis is the members' own parts, and needs both to see something to combine", async () => {
  const combines = [`First: ${KEEP}`, `Then: ${DROP}`];
  const meet = (couldCombine) =>
    sitting(
      members(ranking(KEEP, { combines }), ranking(DROP, { combines }), { couldCombine }),
    ).meet();

  const verdict = await meet("The timing.");
  expect(verdict).toMatchObject({ rule: "compatible synthesis", position: combines.join("\n") });
  expect(await render(verdict, "markdown")).toMatch(/A1.*B2.*Left out.*A2.*B1/s);
  expect((await meet("Nothing.")).outcome).toBe("human-call");
});

test("dissent is what members differ on, and not the objection that each must give", async () => {
  const dissentOf = async (ashRanks) => {
    const verdict = await sitting(members(ashRanks, ranking(DROP), { disagreement: null })).meet();
    return /## Dissent\s+(.*?)\s+## /s.exec(await render(verdict, "markdown"))?.[1];
  };
  expect(await dissentOf(ranking(DROP))).toBeUndefined();
  expect(await dissentOf(ranking(KEEP, { scores: { [DROP]: [5, 5] } }))).toBe(
    "ash ranked A first.",
  );
});

test("a fork keeps its transcript until the user chooses, which calls no model", async () => {
  const { meet, env, files } = sitting(forked);
  const open = await meet();
  expect(open).toMatchObject({ outcome: "human-call", rule: "unresolved", position: null });
  expect(await render(open, "markdown")).toContain(`tribunal resume ${open.run} --choose B`);
  expect(files(open)).toContain("round-3-ash.md");
  await expect(resume(open.run, { env, choose: "C" })).rejects.toMatchObject({
    next: "Choose A or B.",
  });

  const final = await resume(open.run, { env, choose: "b" });
  expect(final).toMatchObject({
    outcome: "decided",
    rule: "human-adjudicated",
    position: DROP,
    calls: 6,
  });
  expect(files(final)).toEqual(["decision.md", "verdict.json"]);
  await expect(resume(open.run, { env, choose: "A" })).rejects.toThrow("has finished");
});

test("a dropped or withdrawn reason is not ranked, and stays in the verdict", async () => {
  const ash = {
    proposal: proposal(KEEP, reason("Coupons need it.", [invented]), reason("It is rare.")),
    revision: revision(KEEP, { withdrawn: [{ id: "=It is rare", reason: "It is common." }] }),
    ranking: JSON.parse(JSON.stringify(ranking(DROP)).replace("sum < 100", "sum < 999")),
  };
  const { meet, seats } = sitting({ ...unanimous, ash });
  const verdict = await meet();
  const [, second, third] = seats[1].requests.map(({ prompt }) => prompt);

  expect(verdict.claims.map(({ status }) => status)).toEqual(["dropped", "overturned", "open"]);
  expect(second + third).not.toContain("Coupons");
  expect(third).not.toContain("It is rare.");
  expect(await render(verdict, "terminal")).toMatch(/Coupons need it.*Withdrawn: It is common/s);
  expect(verdict.warnings).toEqual([
    expect.stringContaining("ash showed no evidence"),
    expect.stringContaining("quotes failed for 1 of ash's 4 scores"),
  ]);
});

test("a ranking that scores one criterion twice is asked for again", async () => {
  const uneven = ranking(DROP);
  uneven.assessments[0].scores[1].criterion = "Fairness";
  const { meet, seats } = sitting(members([uneven, ranking(DROP)], ranking(DROP)));
  expect(await meet()).toMatchObject({ calls: 7, totals: { A: 600, B: 600 } });
  expect(seats[0].requests[3].prompt).toContain("exactly once on each criterion");
});

test("a served model that is not the pin pauses the run until a replacement is named", async () => {
  const served = { kind: "answer", text: JSON.stringify(unanimous.elm.proposal), model: "gpt-5.4" };
  const { meet, seats, env } = sitting(
    { ...unanimous, elm: { proposal: served } },
    { elm: { model: "gpt-5.5" } },
  );
  const paused = await meet();
  expect(paused).toMatchObject({
    state: "paused",
    calls: 2,
    failures: [{ seat: "elm", kind: "wrong-model" }],
  });

  const verdict = await resume(paused.run, {
    env,
    seats,
    replace: { elm: scripted("oak", unanimous.elm) },
  });
  expect(verdict.candidates.map(({ seat }) => seat)).toEqual(["ash", "oak"]);
  expect(seats[0].requests).toHaveLength(3);
});

test("the members are pinned unless two others are named", async () => {
  const plan = await sitting({}).meet({ dryRun: true });
  expect(plan.seats.map(({ name, model }) => [name, model])).toEqual([
    ["codex:gpt-5.5", "gpt-5.5"],
    ["claude:claude-opus-4-8", "claude-opus-4-8"],
  ]);
});

const weighted = (...weights) => weights.map((weight, at) => ({ name: `c${at}`, weight }));

test.each([
  [{ question: undefined }, "no question"],
  [{ criteria: [] }, "needs criteria"],
  [{ criteria: weighted(60, 30) }, "total 90, not 100: c0 60, c1 30"],
  [{ criteria: weighted(100, undefined) }, '"c1" has no weight'],
  [{ project: false }, "needs evidence"],
  [{ margin: 1001 }, "margin cannot be 1001"],
  [{ tieRule: "prefer ash" }, "never break a tie"],
  [{ useCase: "Fact-check" }, "Test it"],
  [{ useCase: "Fact lookup: which version added MERGE" }, "look it up"],
  [{ useCase: "a measurement of disagreement" }, "tribunal panel"],
  [{ useCase: "Brainstorming names" }, "debate --synthesis"],
  [{ useCase: "plain execution" }, "one agent"],
  [{ seats: ["manual:a"] }, "exactly 2"],
  [{ confirm: () => false }, "Declined"],
])("the gate refuses %j before any call", async (options, words) => {
  const { meet, seats } = sitting(unanimous);
  const { message, next } = await meet(options).catch((error) => error);
  expect(`${message} ${next}`).toContain(words);
  expect(seats.flatMap(({ requests }) => requests)).toEqual([]);
});

test("the gate takes decimal weights, evidence as text and a use case in the user's words", async () => {
  const plan = await sitting(unanimous).meet({
    criteria: weighted(33.3, 33.3, 33.4),
    useCase: "the default behaviour of the API",
    project: false,
    evidence: "Half of all carts are small.",
    brief: { tieRule: "Prefer what can be undone." },
    dryRun: true,
  });
  expect(plan.prompt).toContain("Half of all carts are small.");
  expect(plan.notes[0]).toContain("a split goes to you");
});

test("a brief may say in words that splits go to the user", () => {
  const sayings = ["Human", "Ask the user.", "Every split goes to the user", "Never ask the user"];
  expect(sayings.map(readTieRule)).toEqual(["human", "human", "human", undefined]);
});

test("the template's tie rules are read, and its unfilled line is none", () => {
  const rules = ["Human adjudication", "compatible synthesis", "Weighted-score winner."];
  expect(rules.map(readTieRule)).toEqual(["human", "synthesis", "score"]);
  expect(readTieRule(rules.join(" / "))).toBeUndefined();
});

test.each([
  ["Medical: choose a dose", "medical"],
  ["Policy, with legal consequences", "legal"],
  ["Safety-critical design", "safety"],
  ["Architecture: type safety of the client. Not a financial matter.", undefined],
])("the stakes of %j are %s", (useCase, stakes) => {
  expect(stakesOf(useCase)).toBe(stakes);
});

test("on a medical matter the committee advises, and the user chooses", async () => {
  const { meet, seats, env } = sitting(unanimous);
  const advice = await meet({ useCase: "Medical: choose a dose" });
  expect(advice.outcome).toBe("human-call");
  expect(advice.reason).toMatch(/advises [AB], but in a medical matter/);
  const chosen = await resume(advice.run, { env, seats, choose: "B" });
  expect(chosen).toMatchObject({ outcome: "decided", rule: "human-adjudicated", chosen: ["B"] });
});
