import fc from "fast-check";
import { expect, test } from "vitest";
import { render } from "../../../dist/index.js";
import { hold } from "../../support/hearing.js";
import { cart, claim, invented, other, position, real } from "../../support/panel.js";
import { scratch } from "../../support/scratch.js";
import { relayed } from "../../support/script.js";
import { isolated } from "../../support/seats.js";

const names = ["hawthorn", "juniper", "sycamore"];
const held = fc.constantFrom("yes", "no", "undecided", "wait a week");

const seatPlan = fc.record({
  first: held,
  later: held,
  claims: fc.array(
    fc.record({
      text: fc.string({ unit: "grapheme", maxLength: 12 }),
      decisive: fc.boolean(),
      citations: fc.subarray([real, other, invented]),
    }),
    { maxLength: 8 },
  ),
});

/** Scripts for seats that make any lawful move. `die(n)` throws a number below n. */
function scriptsFor(plans, die) {
  const pick = (items) => items[die(items.length)];
  const idsOf = (list) => list.items.properties.id.enum ?? [];
  const answer = (plan) => (request) => ({
    responses: idsOf(request.schema.properties.responses).map((id) => ({
      ...{ id, move: pick(["attack", "concede"]), reason: "So." },
    })),
    revisions: idsOf(request.schema.properties.revisions).map((id) => ({
      ...{ id, move: pick(["keep", "withdraw"]), confidence: 0.5, reason: "So." },
    })),
    position: plan.later,
    recommendation: "Do so.",
  });
  const clerk = ({ claims }) => {
    const ids = claims.map(({ id }) => id);
    const some = (make) => (ids.length > 0 ? Array.from({ length: die(4) }, make) : []);
    const pairs = () => some(() => [pick(ids), pick(ids)]);
    return { same: pairs(), conflicts: pairs(), unsupported: some(() => pick(ids)) };
  };
  return Object.fromEntries(
    plans.map((plan, seat) => {
      const claims = plan.claims.map(({ text, ...traits }, n) =>
        claim(`<${seat}.${n}>${text}.`, traits),
      );
      const script = {
        position: position(plan.first, ...claims),
        clerk,
        "second-look": { items: [] },
      };
      return [
        names[seat],
        { ...script, "cross-examination": answer(plan), revision: answer(plan) },
      ];
    }),
  );
}

test("whatever seats and clerk say, no claim is lost and the relay stays blind", async () => {
  const [env, cwd] = [isolated(), scratch(cart)];
  const plans = fc.array(seatPlan, { minLength: 2, maxLength: 3 });
  const property = fc.asyncProperty(plans, fc.infiniteStream(fc.nat()), async (drawn, dice) => {
    const scripts = scriptsFor(drawn, (sides) => dice.next().value % sides);
    const { result, seats } = await hold(scripts, { env, cwd });
    expect(result.state).toBe("finished");

    const made = Object.values(scripts).flatMap(({ position }) => position.claims);
    const kept = result.claims.flatMap(({ statements }) => statements);
    expect(kept.map((s) => s.claim).sort()).toEqual(made.map((c) => c.claim).sort());
    const report = await render(result, "terminal");
    for (const { claim: words } of made) expect(report).toContain(/<.*?>/.exec(words)[0]);

    const firsts = Object.values(seats).map(({ requests }) => requests[0].prompt);
    expect(new Set(firsts).size).toBe(1);

    const sound = result.claims.filter(({ status }) => status !== "dropped");
    const relayable = sound.flatMap(({ statements }) => statements.map((s) => s.claim));
    for (const { prompt, step } of Object.values(seats).flatMap(({ requests }) => requests)) {
      expect(prompt).not.toMatch(new RegExp(names.join("|")));
      if (step === "position") expect(relayed(prompt)).toEqual([]);
      if (step === "second-look") continue;
      for (const { claim: words } of relayed(prompt)) expect(relayable).toContain(words);
    }

    for (const { status, seats: authors, decisive } of result.claims) {
      expect(status).not.toBe("disputed");
      if (status === "agreed-r0") expect(authors).toHaveLength(drawn.length);
      if (status === "surviving-dissent" && decisive) expect(result.outcome).toBe("human-call");
    }
  });
  await fc.assert(property, { seed: 2, numRuns: 40 });
});
