import fc from "fast-check";
import { expect, test } from "vitest";
import { panel } from "../../../dist/protocols/panel/panel.js";
import { claim, invented, real } from "../../support/panel.js";
import { relayed } from "../../support/script.js";

const brief = { question: "Ship?", options: [], criteria: [], constraints: [] };

/** The panel's rules with no process or file: here a script is the line that it prints. */
function hear(plans, clerk, tieBreak = null) {
  const seats = plans.map((_, at) => ({ name: `${at}`, family: `${at}` }));
  const ask = async (question) => {
    const items = relayed(question.material ?? "");
    const reply =
      question.step === "clerk" ? clerk(items, question) : answer(plans, question, items);
    return question.schema.parse(reply);
  };
  const askAll = (questions) => Promise.all(questions.map(ask));
  const hearing = {
    ...{ seats, roles: {}, hasFiles: true, ask, askAll, tryAsk: ask, tryAskAll: askAll },
    ...{ shuffle: (_, items) => [...items], blind: (_, words) => words, deviate() {}, show() {} },
    ...{ machine: async () => "", read: async () => undefined, isAnswered: () => false },
    verify: async (citations) =>
      citations.map((c) => ({ ...c, status: c.quote === real.quote ? "exact" : "misquoted" })),
    check: async ({ script }) => ({
      ending: script === "crash" ? "crashed" : "completed",
      ...{ exitCode: 0, lastLine: script, stdout: "", stderr: "", sandboxed: true },
    }),
  };
  return panel.hear(hearing, brief, { maxClaims: 6, quick: false, tieBreak });
}

/** A seat meets a claim in the same way whatever else is put to it, and mends no slip. */
function answer(plans, { seat, step, material }, items) {
  const plan = plans[seat];
  if (step === "same-position") return { same: false };
  if (step === "second-look") {
    return { items: items.map(({ id }) => ({ id, move: "keep", reason: "So." })) };
  }
  if (step === "position") {
    const claims = plan.claims.map(({ decisive, citations, check }, at) =>
      claim(`${seat}.${at}`, { decisive, citations, check }),
    );
    return { position: plan.first, recommendation: "So.", claims };
  }
  const planOf = (item) => plans[item.claim[0]].claims[item.claim[2]];
  const [own, others = ""] = material.split("## Claims by other seats");
  return {
    responses: relayed(others).map((item) => ({
      ...{ id: item.id, move: planOf(item).met, reason: "So.", prediction: planOf(item).bet },
    })),
    revisions: relayed(own).map((item) => ({
      ...{ id: item.id, move: planOf(item).defended, confidence: 0.5, reason: "So." },
    })),
    position: plan.later ?? plan.first,
    recommendation: "So.",
  };
}

const checks = ["true", "false"].map((script) => ({
  ...{ language: "sh", script, expect: "true", otherwise: "false" },
}));
const claimPlan = fc.record({
  decisive: fc.constantFrom(true, true, false),
  citations: fc.constantFrom([real], [real], []),
  check: fc.constantFrom(null, ...checks),
  met: fc.constantFrom("attack", "concede"),
  bet: fc.constantFrom(null, "false"),
  defended: fc.constantFrom("keep", "withdraw"),
});
const panelOf = (fields) =>
  fc.array(fc.record({ ...fields, claims: fc.array(claimPlan, { minLength: 1, maxLength: 2 }) }), {
    ...{ minLength: 2, maxLength: 3 },
  });

const words = fc.constantFrom("0.0", "0.1", "1.0", "1.1", "2.0");
const pairs = fc.array(fc.tuple(words, words), { maxLength: 2 });
const findings = fc.record({
  same: pairs,
  conflicts: pairs,
  unsupported: fc.array(words, { maxLength: 1 }),
});

/** A clerk that says these things of the claims that it is shown, and calls all positions one. */
const clerkOf = (found) => (items, question) => {
  const ids = (texts) => items.filter(({ claim }) => texts.includes(claim)).map(({ id }) => id);
  const positions = question.material.match(/(?<="position":")p\d/g);
  return {
    ...{ same: found.same.map(ids), conflicts: found.conflicts.map(ids) },
    ...{ unsupported: ids(found.unsupported), samePositions: positions ? [positions] : [] },
  };
};

const withCheck = (change) => (made) => made.check && { check: { ...made.check, ...change } };
const slips = {
  "a misspelt quote": ({ citations }) => ({ citations: citations.map(() => invented) }),
  "a misspelt prediction": withCheck({ expect: "True" }),
  "a misspelt other line": withCheck({ otherwise: "False" }),
  "a misspelt bet": ({ bet }) => ({ bet: bet && "False" }),
  "a broken script": withCheck({ script: "crash" }),
};

test.each(Object.entries(slips))("%s never turns another outcome into ship", async (_, slip) => {
  const plans = panelOf({
    first: fc.constantFrom("yes", "yes", "no", "undecided"),
    later: fc.constantFrom(undefined, "yes"),
  });
  let compared = 0;
  const property = fc.asyncProperty(plans, findings, fc.nat(), async (sound, found, number) => {
    const slipped = structuredClone(sound);
    const claims = slipped.flatMap((plan) => plan.claims);
    const victim = claims[number % claims.length];
    Object.assign(victim, slip(victim));
    if ((await hear(slipped, clerkOf(found))).outcome !== "ship") return;
    compared++;
    expect((await hear(sound, clerkOf(found))).outcome).toBe("ship");
  });
  await fc.assert(property, { seed: 3, numRuns: 300 });
  expect(compared).toBeGreaterThan(5);
});

test.each([
  [[real], "ship"],
  [[invented], "human-call"],
])(
  "a tie-break passes over a dissent only if its quote could be heard (%#)",
  async (citations, outcome) => {
    const made = {
      decisive: true,
      citations: [real],
      check: null,
      met: "attack",
      defended: "keep",
    };
    const plans = [
      { first: "yes", claims: [made] },
      { first: "no", claims: [{ ...made, citations }] },
    ];
    const silent = clerkOf({ same: [], conflicts: [], unsupported: [] });
    const ruling = await hear(plans, silent, { kind: "prefer", position: "yes" });
    expect(ruling.outcome).toBe(outcome);
  },
);

test("no answer of the clerk's turns a split into an agreement", async () => {
  const plans = panelOf({ first: fc.constantFrom("yes", "no", "keep it", "drop it") })
    .filter(([a, b]) => a.first !== b.first)
    .map((drawn) =>
      drawn.map(({ first, claims }) => ({
        first,
        claims: claims.map((made) => ({ ...made, check: null, defended: "keep" })),
      })),
    );
  const property = fc.asyncProperty(plans, findings, async (split, found) => {
    expect((await hear(split, clerkOf(found))).outcome).toBe("human-call");
  });
  await fc.assert(property, { seed: 4, numRuns: 200 });
});
