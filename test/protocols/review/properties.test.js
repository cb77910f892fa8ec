import fc from "fast-check";
import { expect, test } from "vitest";
import { clerk } from "../../support/panel.js";
import { finding } from "../../support/review.js";
import { relayed } from "../../support/script.js";
import { changed, documented, hear, script, untouched } from "./in-memory.js";

const often = (usual, other) => fc.oneof({ arbitrary: usual, weight: 3 }, other);
const line = fc.constantFrom("true", "false", "other", null);
const check = fc.option(
  fc.tuple(line, line).map(([before, after]) => script(before, after)),
  { freq: 2 },
);

const response = fc.record({
  move: fc.constantFrom("attack", "concede"),
  ground: fc.constantFrom(null, "wrong", "intended", "old", "minor"),
  citations: fc.subarray([documented]),
  prediction: fc.constantFrom(null, "true", "false", "other"),
  unfair: often(fc.constant(null), fc.constant("It is rigged.")),
  check,
});

/** A finding, and all that any seat will say of it. */
const plan = fc.record({
  author: fc.nat(2),
  severity: fc.constantFrom(1, 4, 5),
  citations: fc.subarray([changed, untouched]),
  old: often(fc.constant(false), fc.boolean()),
  check,
  look: fc.constantFrom("keep", "keep", "old", "withdraw", undefined),
  revision: fc.constantFrom("keep", "keep", "withdraw"),
  bet: fc.constantFrom(null, "true", "false"),
  response,
});

const group = fc.uniqueArray(fc.nat(3), { maxLength: 3 });
const groups = fc.array(group, { maxLength: 2 });
const sorting = fc.record({ same: groups, conflicts: groups, unsupported: group });
const NO_SORTING = { same: [], conflicts: [], unsupported: [] };

const cases = fc.record({
  seats: fc.integer({ min: 2, max: 3 }),
  plans: fc.array(plan, { minLength: 1, maxLength: 4 }),
  sorting,
});

/** Claims are worded as their index, so that seats answer the same in every variant of a case. */
function play({ seats, plans, sorting }, options) {
  const planOf = ({ claim }) => plans[Number(claim)];
  const seatOf = (seat) => ({
    review: {
      findings: plans.flatMap(({ author, severity, citations, old, check }, index) =>
        author % seats === seat ? [finding(`${index}`, severity, { citations, old, check })] : [],
      ),
      summary: "I read it.",
      citations: [changed],
    },
    "second-look": (items) => ({
      items: items.map((item) => ({ id: item.id, move: planOf(item).look })).filter((i) => i.move),
    }),
    clerk(claims) {
      const ids = (some) => some.flatMap((n) => claims.find((c) => c.claim === `${n}`)?.id ?? []);
      const { same, conflicts, unsupported } = sorting;
      return clerk({
        same: same.map(ids),
        conflicts: conflicts.map(ids),
        unsupported: ids(unsupported),
      });
    },
    "cross-examination"(_, material) {
      const [own, others = ""] = material.split("## Claims by other seats");
      return {
        responses: relayed(others).map((c) => ({
          ...planOf(c).response,
          id: c.id,
          reason: c.claim,
        })),
        revisions: relayed(own).map((c) => ({
          id: c.id,
          move: planOf(c).revision,
          confidence: 1,
          reason: "",
        })),
      };
    },
    wager: (_, material) => ({
      wagers: relayed(material.split("## Your claims")[0]).map((c) => ({
        id: c.id,
        prediction: planOf(c).bet,
      })),
    }),
  });
  const names = ["ash", "elm", "oak"].slice(0, seats);
  return hear(Object.fromEntries(names.map((name, seat) => [name, seatOf(seat)])), options);
}

const holds = (...parts) => fc.assert(fc.asyncProperty(...parts), { seed: 10, numRuns: 150 });
const outcomeOf = async (drawn, options) => (await play(drawn, options)).outcome;
const edited = (drawn, edit) => ({ ...drawn, plans: drawn.plans.map(edit) });

/** A seat that withdraws a claim, or calls it old, does so in its own words. That is no slip. */
const steadfast = (plan) => ({ ...plan, look: plan.look && "keep", revision: "keep" });

const crashing = (made) => made && script(null, null);
const shouting = (made) => made && { ...made, expect: "TRUE" };
const slips = {
  "misspelling a quote": (p) => ({
    citations: p.citations.map((c, at) => (at === 0 ? { ...c, quote: `${c.quote}'` } : c)),
  }),
  "misspelling a prediction": (p) => ({ check: shouting(p.check) }),
  "misspelling a bet": (p) => ({
    bet: p.bet?.toUpperCase() ?? null,
    response: { ...p.response, prediction: p.response.prediction?.toUpperCase() ?? null },
  }),
  "breaking a script": (p) => ({ check: crashing(p.check) }),
  "breaking an attacker's script": (p) => ({
    response: { ...p.response, check: crashing(p.response.check) },
  }),
};

test.each(Object.keys(slips))("%s never turns another outcome into ship", (name) =>
  holds(cases, fc.nat(), async (any, at) => {
    const drawn = edited(any, (p) => ({ ...steadfast(p), old: false }));
    const slipped = edited(drawn, (p, n) =>
      n === at % drawn.plans.length ? { ...p, ...slips[name](p) } : p,
    );
    if ((await outcomeOf(slipped)) === "ship") expect(await outcomeOf(drawn)).toBe("ship");
  }),
);

test("allowing scripts gives ship only by a named line, or by showing a defect to be older", () =>
  holds(cases, async (any) => {
    const drawn = edited(any, steadfast);
    const { outcome, claims } = await play(drawn);
    if (outcome !== "ship" || (await outcomeOf(drawn, { runChecks: false })) === "ship") return;
    for (const { old, checks, decisive } of claims) {
      const results = checks.map(({ side, result }) => `${side} ${result}`);
      const named = ["for self-refuted", "for opponent-won", "against author-won"];
      expect(!decisive || old || results.some((result) => named.includes(result))).toBe(true);
    }
  }));

/** Serious, kept, and with nothing that could show it false or older. */
const firm = (p) => ({ ...steadfast(p), severity: 4, old: false, check: null, bet: null });

test("neither a co-author nor the clerk can sink a statement that its author stands by", () =>
  holds(cases, async (any) => {
    const others = ({ author }) => author % any.seats !== any.plans[0].author % any.seats;
    const drawn = edited(any, (p, n) => (n === 0 ? firm(p) : others(p) ? p : { ...p, bet: null }));
    const { outcome, claims } = await play(drawn);
    const holder = claims.find(({ statements }) => statements.some(({ claim }) => claim === "0"));
    expect(holder).toMatchObject({ decisive: true, standing: expect.stringMatching(/^con/) });
    expect(outcome).not.toBe("ship");
  }));

test("no answer of the clerk's turns a serious finding into ship", () =>
  holds(cases, async (any) => {
    const drawn = edited(any, (p) => ({
      ...steadfast(p),
      bet: null,
      response: { ...p.response, prediction: null },
    }));
    if ((await outcomeOf(drawn)) !== "ship") return;
    expect(await outcomeOf({ ...drawn, sorting: NO_SORTING })).toBe("ship");
  }));
