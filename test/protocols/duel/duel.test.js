import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { answer, duel, render } from "../../../dist/index.js";
import { pastedCritique } from "../../../dist/protocols/duel/pasted-critique.js";
import {
  conceding,
  critique,
  defence,
  draft,
  mended,
  objection,
  response,
  task,
  update,
} from "../../support/duel.js";
import { cart, invented, real } from "../../support/panel.js";
import { scratch } from "../../support/scratch.js";
import { isolated, scripted } from "../../support/seats.js";
import { strictFaults } from "../../support/strict-schema.js";

function bout({ ash = {}, elm = {} } = {}) {
  const defender = scripted("ash", { ...conceding.ash, ...ash });
  const critic = scripted("elm", { ...conceding.elm, ...elm });
  const [env, cwd] = [isolated(), scratch(cart)];
  return {
    ...{ defender, critic, env },
    hold: (options) => duel({ question: task, defender, critic, env, cwd, ...options }),
    final: ({ run }) => readFileSync(join(env.TRIBUNAL_HOME, "runs", run, "final.md"), "utf8"),
  };
}

const table = ({ claims }) => claims.map(({ id, status }) => `${id} ${status}`);

test("a conceded objection revises the answer, which final.md gives first", async () => {
  const { hold, final, defender, critic } = bout();
  const verdict = await hold();

  expect(verdict).toMatchObject({
    outcome: "reported",
    answer: mended,
    rounds: 2,
    calls: 4,
    warnings: [],
  });
  expect(final(verdict).split("\n\n").slice(0, 2)).toEqual(["# Final answer", mended]);
  const said = [
    "**C1** · revised · src/cart.js:4\n\n> Carts under 100 pay 5.",
    "It says how small.",
  ];
  for (const words of [...said, "2 completed, of 3 asked for", "no third judge"]) {
    expect(final(verdict)).toContain(words);
  }
  const requests = [...defender.requests, ...critic.requests];
  expect(requests.flatMap(({ schema }) => strictFaults(schema))).toEqual([]);
});

test("the critic gets the task, the context and the claims, and nothing of the project", async () => {
  const { hold, critic } = bout();
  await hold({ context: "We ship abroad.", files: ["src/cart.js"] });
  expect(critic.requests).toHaveLength(2);
  for (const { prompt, reads, files } of critic.requests) {
    expect({ reads, files }).toEqual({ reads: false, files: [] });
    for (const words of [task, "We ship abroad.", "Tax is a fifth."])
      expect(prompt).toContain(words);
    expect(prompt).not.toMatch(/cart\.js|sum < 100/);
  }
});

test("a given answer is not drafted again, however its file was saved", async () => {
  const { hold, defender } = bout({ elm: { critique: critique() } });
  const answerFile = join(scratch({ "a.md": "\uFEFFIt is free.\r\nAlways.\r\n" }), "a.md");
  const verdict = await hold({ answerFile, question: undefined });
  expect(verdict).toMatchObject({ answer: "It is free.\nAlways.", rounds: 1, calls: 2 });
  expect(defender.requests.map(({ step }) => step)).toEqual(["claims"]);
});

test("ids stay stable over three rounds, and the limit holds against a new nit in each", async () => {
  const added = (claim) => [{ claim, citations: [] }];
  const defences = [
    defence("Second.", [response("O1", "concede")], {
      claims: [update("C2", "dropped"), update("C1", "revised", "Reworded.")],
      newClaims: added("New."),
    }),
    defence("Third.", [response("O2", "concede")], {
      claims: [update("C1"), update("C3", "dropped")],
      newClaims: added("Newer."),
    }),
    defence("Third.", [response("O3", "defend")], { claims: [update("C1"), update("C4")] }),
  ];
  const nits = ["C2", "C3", "C4", "C1"].map((id) => critique(objection(`A nit on ${id}.`, [id])));
  const { hold, critic } = bout({ ash: { defence: defences }, elm: { critique: nits } });
  const verdict = await hold();

  expect(table(verdict)).toEqual(["C1 revised", "C2 dropped", "C3 dropped", "C4 retained"]);
  expect(verdict.claims[0]).toMatchObject({
    claim: "Reworded.",
    reason: "It is revised.",
    citations: [],
  });
  expect(verdict).toMatchObject({ calls: 7, stopped: "The limit on rounds was reached." });
  const [, second, third] = critic.requests.map(({ prompt }) => prompt);
  expect(second).toContain("Attack the defence and the revision");
  expect(third).toMatch(
    /last pass.*tax is a fifth.*nit on C2.*I concede.*Second\..*nit on C3.*Third\./s,
  );
  expect(await render(verdict, "terminal")).toContain("The critic has not seen the last defence.");
});

test.each([
  ["quick", { quick: true }, {}, "limit on rounds"],
  [
    "only a minor objection",
    {},
    {
      elm: { critique: critique(objection("Dull.", [], { material: false })) },
      ash: { defence: defence(mended, []) },
    },
    "no material objection",
  ],
  [
    "missing evidence",
    {},
    {
      ash: {
        defence: defence(mended, [response("O1", "leave-open")], { missingEvidence: "Sales." }),
      },
    },
    "nobody has: Sales.",
  ],
])("a duel stops after one exchange on %s", async (_, options, scripts, why) => {
  const verdict = await bout(scripts).hold(options);
  expect(verdict).toMatchObject({ rounds: 1, calls: 3, stopped: expect.stringContaining(why) });
});

const conceded = [response("O1", "concede")];

test.each([
  ["skips an objection", defence(mended, []), "no response: O1"],
  [
    "loses a claim",
    defence(mended, conceded, { claims: [update("C1")] }),
    "missing from `claims`: C2",
  ],
  ["answers twice", defence(mended, [...conceded, ...conceded]), "more than once: O1"],
  [
    "revises without words",
    defence(mended, conceded, { claims: [update("C1", "revised"), update("C2")] }),
    "`rewording`: C1",
  ],
])(
  "a defence that %s is refused, and the critique is not asked for again",
  async (_, given, fault) => {
    const { hold, critic } = bout({ ash: { defence: given } });
    const { failures } = await hold();
    expect(failures).toMatchObject([
      { seat: "ash", kind: "malformed", message: expect.stringContaining(fault) },
    ]);
    expect(critic.requests).toHaveLength(1);
  },
);

test.each([
  ["a checked defence", response("O1", "defend", [real]), "retained"],
  ["an invented defence", response("O1", "defend", [invented]), "unresolved"],
  ["an objection left open", response("O1", "leave-open"), "unresolved"],
])("after %s, a claim that the defender retains is as code finds it", async (_, given, status) => {
  const verdict = await bout({ ash: { defence: defence(mended, [given]) } }).hold({ quick: true });
  expect(table(verdict)).toEqual([`C1 ${status}`, "C2 retained"]);
});

test("the first lines tell of an invented quote, and of a concession that changed nothing", async () => {
  const claims = [draft.claims[0], { claim: "Coupons apply.", citations: [invented] }];
  const ash = { draft: { ...draft, claims }, defence: defence(draft.answer, conceded) };
  const verdict = await bout({ ash }).hold({ quick: true });
  expect(table(verdict)).toEqual(["C1 retained", "C2 unresolved"]);
  expect(verdict.warnings).toEqual([
    expect.stringContaining("see C2"),
    expect.stringContaining("conceded O1, but"),
  ]);
});

test.each([
  ["gpt-5.5", "gpt-5.5, as reported by the user"],
  [undefined, "unknown"],
])("a pasted critique is marked as unverified, with the model %s", async (model, shown) => {
  const { hold, defender, env, final } = bout();
  const { run, failures } = await hold({ critic: undefined, manual: true, model, quick: true });
  const paste = (text) => answer(run, text, { env, seats: [defender] });
  const packet = readFileSync(failures[0].prompt, "utf8");
  for (const text of ["", '{"objections": [{"against": ["C1"], "obj', "I can't help with that."]) {
    await expect(paste(text)).rejects.toMatchObject({ code: "input" });
  }
  await expect(paste(packet)).rejects.toMatchObject({ code: "input" });

  const verdict = await paste("C1 does not say how small.");
  expect(verdict.exchanges[0].objections).toMatchObject([{ id: "O1", against: ["C1"] }]);
  expect(final(verdict)).toContain("supplied by the user, and unverified");
  expect(final(verdict)).toContain(`**Critic model:** ${shown}`);
});

test("each numbered point of a pasted critique is an objection, and no word is lost", () => {
  const { objections } = pastedCritique(
    "Two faults.\n\n1. c2 is old.\n   1. Very.\n**2.** C10 and C1 clash.",
    ["C1", "C2"],
  );
  expect(objections.map(({ objection, against }) => [objection, against])).toEqual([
    ["Two faults.\n\n1. c2 is old.\n   1. Very.", ["C2"]],
    ["**2.** C10 and C1 clash.", ["C1"]],
  ]);
});

test("the host defends by handing in its answers", async () => {
  const { hold, critic, env } = bout();
  const { run, failures } = await hold({ defender: "host", answer: draft.answer });
  expect(failures).toMatchObject([{ seat: "host", kind: "waiting", step: "claims" }]);
  const handIn = (value) => answer(run, JSON.stringify(value), { env, seats: [critic] });
  await handIn(conceding.ash.claims);
  await expect(handIn(defence(mended, []))).rejects.toThrow("no response: O1");
  expect(await handIn(conceding.ash.defence)).toMatchObject({ answer: mended, defender: "host" });
  expect(critic.requests).toHaveLength(2);
});

test.each([
  [{ rounds: 4 }, "rounds cannot be 4"],
  [{ rounds: 1.5 }, "rounds cannot be 1.5"],
  [{ rounds: 2, quick: true }, "--quick and --rounds 2"],
  [{ manual: true }, "--critic and --manual"],
  [{ model: "gpt-5.5" }, "--critic and --model"],
  [{ seats: ["codex", "claude"] }, "--seat and --defender"],
  [{ seats: ["codex"], defender: undefined, critic: undefined }, "takes two seats"],
  [{ answer: " \n" }, "answer is empty"],
  [{ answerFile: "-", briefFile: "-" }, "stdin"],
  [{ question: undefined }, "no question"],
  [{ critic: "manual:ash" }, "one family"],
])("%j is refused before any call", async (options, words) => {
  const { hold, defender } = bout();
  await expect(hold(options)).rejects.toThrow(words);
  expect(defender.requests).toEqual([]);
});
