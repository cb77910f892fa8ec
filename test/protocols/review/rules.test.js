import { describe, expect, test } from "vitest";
import { enclosing } from "../../../dist/protocols/examination/governing-lines.js";
import { attack, clerk, concede, keep, withdraw } from "../../support/panel.js";
import { answers, finding } from "../../support/review.js";
import { auth, changed, documented, hear, misquoted, script, untouched } from "./in-memory.js";

const hole = (traits, severity = 5, words = "Guests get in.") =>
  finding(words, severity, { citations: [changed], ...traits });
const found = (...findings) => ({ findings, summary: "I read it.", citations: [changed] });
const look = (move, traits) => ({ items: [{ id: "k1", move, reason: "So.", ...traits }] });
const introduced = script("false", "true");

/** Ash alone finds the hole, and elm answers it. */
const lone = (traits, response = concede("Guests"), ash = {}) => ({
  ash: {
    review: found(hole(traits)),
    clerk: clerk(),
    "second-look": look("keep"),
    "cross-examination": answers(),
    wager: { wagers: [] },
    ...ash,
  },
  elm: { review: found(), "cross-examination": answers(response) },
});

/** Both find it, and the clerk merges all that it sees. */
function both(traits, other, severity = 5) {
  const seat = (made) => ({
    review: found(made),
    clerk: (claims) => clerk({ same: [claims.map(({ id }) => id)] }),
    "second-look": look("keep"),
    "cross-examination": (_, material) => {
      const put = material.split("## Claims by other seats")[1] ?? "";
      return answers(...[...put.matchAll(/"claim":"(\w+)/g)].map(([, words]) => concede(words)));
    },
  });
  return { ash: seat(hole(traits)), elm: seat(hole(other, severity, "Anyone is admin.")) };
}

const stepsOf = ({ asked }, name) => asked.filter(({ seat }) => seat === name).map((c) => c.step);

describe("a proof", () => {
  test.each([
    ["introduced", introduced, "dont"],
    ["reproduced", script(null, "true"), "dont"],
    ["already-there", script("true", "true"), "human-call"],
    ["not-reproduced", script("false", "false"), "ship"],
    ["inconclusive", script("false", "True"), "human-call"],
    ["inconclusive", script("false", null), "human-call"],
    ["inconclusive", script("false", "false", { flaw: "flaky" }), "human-call"],
    ["inconclusive", script("true", "true", { flaw: "not-about-project" }), "human-call"],
    ["inconclusive", script("x", "true", { otherwise: "true" }), "human-call"],
    ["inconclusive", script("", "", { otherwise: "" }), "human-call"],
    ["none", null, "human-call"],
  ])("is %s, against words alone (%#)", async (result, check, outcome) => {
    const verdict = await hear(lone({ check }, attack("Guests")));
    expect(verdict).toMatchObject({ outcome, claims: [{ proof: { result } }] });
  });

  test.each([
    [introduced, { unfair: "It is rigged." }, "contested"],
    [introduced, { unfair: "N/A" }, "confirmed"],
    [introduced, { unfair: "null" }, "confirmed"],
    [introduced, { check: script("true", "true") }, "contested"],
    [introduced, { check: script("true", "true", { flaw: "not-about-project" }) }, "confirmed"],
    [introduced, { prediction: "false" }, "confirmed"],
    [introduced, { ground: "intended", citations: [documented] }, "contested"],
    [introduced, { ground: "intended", citations: [changed] }, "confirmed"],
    [introduced, { ground: "old" }, "confirmed"],
    [script(null, "true"), { ground: "old" }, "contested"],
    [introduced, { ground: "minor" }, "contested"],
  ])("meets an attack with a ground (%#)", async (check, how, standing) => {
    const verdict = await hear(lone({ check }, attack("Guests", how)));
    expect(verdict.claims).toMatchObject([{ standing }]);
  });

  test("is shown to the other seat, and an unnamed line is not", async () => {
    const shown = async (check) => (await hear(lone({ check }))).asked.at(-1).material;
    expect(await shown(introduced)).toContain('"before":"false","after":"true"');
    expect(await shown(script("false", "True"))).not.toContain('"proof"');
  });

  test("confirms a mild finding that no other seat read", async () => {
    const verdict = await hear(lone({ check: introduced, severity: 2 }));
    expect(verdict).toMatchObject({ outcome: "ship", claims: [{ standing: "confirmed" }] });
    expect(verdict.claims[0].why).toContain("No other seat read");
  });

  test("outlives its author's withdrawal, and its word that the defect is old", async () => {
    const ash = { "cross-examination": answers(withdraw("Guests")) };
    expect((await hear(lone({ check: introduced }, attack("Guests"), ash))).outcome).toBe(
      "human-call",
    );
    expect((await hear(lone({ check: introduced, old: true }))).outcome).toBe("dont");
  });

  test("a bet on another spelling of the author's line is no bet", async () => {
    const check = script("false", "true", { expect: "True" });
    const verdict = await hear(lone({ check }, attack("Guests", { prediction: "true" })));
    expect(verdict.outcome).toBe("human-call");
  });

  test.each([
    [null, undefined, "ship"],
    [null, "not-about-project", "human-call"],
    [introduced, undefined, "human-call"],
    [script(null, null), undefined, "human-call"],
  ])("a lost bet on an attacker's script (%#)", async (own, flaw, outcome) => {
    const check = script("true", "true", { flaw });
    const wager = ([{ id }]) => ({ wagers: [{ id, prediction: "false" }] });
    const verdict = await hear(lone({ check: own }, attack("Guests", { check }), { wager }));
    expect(verdict.outcome).toBe(outcome);
  });
});

describe("the second look", () => {
  test.each([
    [look("keep"), "human-call"],
    [look("keep", { citations: [changed] }), "dont"],
    [look("withdraw"), "ship"],
    [undefined, "human-call"],
  ])("at a failed quote (%#)", async (answer, outcome) => {
    const verdict = await hear(
      lone({ citations: [misquoted] }, undefined, { "second-look": answer }),
    );
    expect(verdict.outcome).toBe(outcome);
    expect(verdict.claims[0].secondLook.first.citations).toMatchObject([misquoted]);
    expect(stepsOf(verdict, "elm")).not.toContain("second-look");
  });

  test("may mend a script, and keeps the first", async () => {
    const [broken, ash] = [
      script(null, null),
      { "second-look": look("keep", { check: introduced }) },
    ];
    const [claim] = (await hear(lone({ check: broken }, attack("Guests"), ash))).claims;
    expect(claim).toMatchObject({
      standing: "confirmed",
      secondLook: { first: { check: broken } },
    });
  });

  test.each([undefined, { items: [] }])("refutes nothing if it is not answered", async (answer) => {
    const check = script("false", "false");
    const verdict = await hear(lone({ check }, undefined, { "second-look": answer }));
    expect(verdict.outcome).toBe("human-call");
  });

  test("is not spent on sound findings, or on a nit's quote", async () => {
    const sound = { check: introduced };
    expect((await hear(both(sound, sound))).asked).toHaveLength(3);
    expect((await hear(lone({ citations: [misquoted], severity: 2 }))).asked).toHaveLength(2);
  });
});

describe("an older defect", () => {
  const same = script("true", "true");
  test.each([
    [{ old: true }, "keep", "ship"],
    [{ check: same }, "old", "ship"],
    [{ check: same, citations: [untouched] }, "keep", "ship"],
    [{ check: same, citations: [untouched, misquoted] }, "keep", "human-call"],
    [{ check: same }, "keep", "human-call"],
  ])("is listed apart unless it may be the change's (%#)", async (traits, move, outcome) => {
    const verdict = await hear(lone(traits, undefined, { "second-look": look(move) }));
    expect([verdict.outcome, verdict.claims[0].old ?? false]).toEqual([
      outcome,
      outcome === "ship",
    ]);
  });
});

describe("a merged finding", () => {
  test.each([
    ["a misspelt prediction", { check: script("false", "true", { expect: "True" }) }, 5, "dont"],
    ["a nit's failed script", { check: script("false", "false") }, 1, "dont"],
    ["a co-author's failed script", { check: script("false", "false") }, 5, "human-call"],
    ["a co-author's word that it is old", { old: true }, 5, "dont"],
  ])("outlives %s", async (_, other, severity, outcome) => {
    const verdict = await hear(both({}, other, severity));
    expect(verdict).toMatchObject({ outcome, claims: [{ seats: ["ash", "elm"], severity: 5 }] });
  });

  test("takes its severity from the statements that stand", async () => {
    const scripts = both({}, {}, 1);
    scripts.ash["cross-examination"] = answers(withdraw("Guests"));
    scripts.elm["cross-examination"] = answers(attack("Guests"));
    expect(await hear(scripts)).toMatchObject({
      outcome: "ship",
      claims: [{ severity: 1, claim: "Anyone is admin.", standing: "unexamined" }],
    });
  });

  test("that the clerk flags is examined, and stays confirmed", async () => {
    const scripts = both({}, {});
    scripts.ash.clerk = clerk({ same: [["=Guests", "=Anyone"]], unsupported: ["=Anyone"] });
    scripts.ash["cross-examination"] = answers(keep("Guests"));
    expect(await hear(scripts)).toMatchObject({ outcome: "dont", rounds: 2 });
  });
});

test.each([
  ["false", "x", { tested: true, patch: "diff" }],
  ["no", "x", { tested: true }],
  ["true", "x", { tested: false, problem: expect.stringContaining("printed true") }],
  [null, "x", { tested: false, problem: expect.stringContaining("crashed") }],
  ["false", "absent", { tested: false, patch: null, problem: "It is not there." }],
])("a fix is tested, and costs its finding nothing (%#)", async (fixed, find, result) => {
  const fix = { summary: "Compare.", edits: [{ path: "src/auth.js", find, replace: "y" }] };
  const verdict = await hear(lone({ check: script("no", "true", { fixed }), fix }));
  expect(verdict.claims).toMatchObject([{ standing: "confirmed", fix: result }]);
});

describe("ship", () => {
  const clean = { ash: { review: found() }, elm: { review: found() } };
  const blind = { ...found(), citations: [untouched] };

  test("needs two families that quote the change, and asks once more", async () => {
    const mended = await hear({ ...clean, elm: { review: [blind, found()] } });
    expect([mended.outcome, stepsOf(mended, "elm")]).toEqual(["ship", ["review", "review"]]);
    const { outcome, reason } = await hear({ ...clean, elm: { review: blind } });
    expect([outcome, reason]).toEqual(["human-call", expect.stringMatching(/^elm gave no quote/)]);
    expect((await hear({ ...clean, oak: { review: blind } })).outcome).toBe("ship");
  });

  test.each([
    ["lockfile", "ship"],
    ["excluded", "ship"],
    ["secret", "human-call"],
    ["too-large", "human-call"],
  ])("with a file left out as %s is %s", async (omitted, outcome) => {
    const verdict = await hear(clean, { files: [auth, { path: "x.txt", omitted }] });
    expect([verdict.outcome, verdict.reason.includes("x.txt")]).toEqual([
      outcome,
      outcome !== "ship",
    ]);
  });

  test("needs every check of the user's to pass", async () => {
    const ownChecks = [{ name: "tests", passed: false, result: "exit status 1" }];
    const { outcome, reason } = await hear(clean, { ownChecks });
    expect([outcome, reason]).toEqual(["human-call", expect.stringContaining('"tests" failed')]);
  });
});

test("the clerk is shown the blocks that govern a quote, however far above", () => {
  const file = [
    ...["#ifdef DEBUG", "#if OTHER", "#endif", "void before() {", "}", "void f(int a)", "{"],
    ...["  if (a) {", "    g();", "  } else {", "// why", "", "    h();", "    quoted();"],
  ];
  expect(enclosing(file, file.length - 1).map((index) => file[index].trim())).toEqual([
    ...["#ifdef DEBUG", "void f(int a)", "{", "if (a) {", "} else {"],
  ]);
});
