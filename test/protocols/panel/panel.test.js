import { describe, expect, test } from "vitest";
import { render } from "../../../dist/index.js";
import { hold, promptOf, steps, verdictOf } from "../../support/hearing.js";
import {
  agreeing,
  attack,
  claim,
  clerk,
  differing,
  invented,
  minor,
  moves,
  other,
  position,
  real,
  secondLook,
  statuses,
} from "../../support/panel.js";
import { scratch } from "../../support/scratch.js";
import { relayed } from "../../support/script.js";

describe("agreement", () => {
  test("the same claim by every seat is independent agreement, in three calls", async () => {
    const verdict = await verdictOf(agreeing);
    expect(verdict).toMatchObject({
      ...{ state: "finished", outcome: "dont", position: "no", basis: "independent-agreement" },
      ...{ calls: 3, deviations: [], warnings: [] },
      claims: [{ id: "A1", seats: ["ash", "elm"], status: "agreed-r0" }],
    });
    expect(verdict.claims[0].statements.map((s) => s.claim)).toEqual([
      "Small carts pay a fee.",
      "There is a fee below 100.",
    ]);
  });

  test("--quick stops before the clerk, and says that nothing was examined", async () => {
    const verdict = await verdictOf(agreeing, { quick: true });
    expect(verdict).toMatchObject({ outcome: "dont", calls: 2 });
    expect(verdict.warnings).toEqual(["Weak: same answer, separate reasons, not examined."]);
  });

  test("--quick goes on when the positions differ", async () => {
    expect((await verdictOf(differing, { quick: true })).calls).toBe(5);
  });

  test("a claim of two seats in three is not agreed, and the report says who made it", async () => {
    const oak = { position: position("no", claim("Tax is a fifth.", { citations: [other] })) };
    const verdict = await verdictOf({ ...agreeing, oak });
    expect(statuses(verdict)["Small carts pay a fee."]).toBe("open");
    expect(await render(verdict, "markdown")).toContain("Claimed by ash and elm, each alone.");
  });

  test("two seats of one family never agree independently", async () => {
    const traits = { elm: { family: "ash" } };
    await expect(hold(agreeing, { traits })).rejects.toThrow("all of one family");
    const verdict = await verdictOf(agreeing, { traits, allowSameFamily: true });
    expect(verdict.claims[0].status).toBe("open");
    expect(verdict.warnings[0]).toContain("same family");
  });

  test("a position that one family alone holds is the user's call", async () => {
    const oak = { position: position("undecided") };
    const verdict = await verdictOf({ ...agreeing, oak }, { traits: { elm: { family: "ash" } } });
    expect(verdict.outcome).toBe("human-call");
    expect(verdict.reason).toContain("one family alone");
  });

  test("undecided never wins", async () => {
    const abstains = { position: position("Undecided.") };
    expect(await verdictOf({ ash: abstains, elm: abstains })).toMatchObject({
      ...{ outcome: "human-call", position: null, reason: "Every seat is undecided." },
    });
  });

  const approving = (traits, held = "yes") => ({
    ash: { position: position(held, claim("It looks good.", traits)), clerk: clerk() },
    elm: { position: position(held, claim("It is fine.", traits)) },
  });
  const external = { basis: "external", citations: [] };

  test.each([
    ["yes", []],
    ["no", [{ ...real, quote: "" }]],
    ["wait", []],
  ])("%s does not stand on claims about the files with no quote", async (held, citations) => {
    const verdict = await verdictOf(approving({ citations }, held));
    expect(verdict.outcome).toBe("human-call");
    expect(verdict.reason).toContain("none has a quote that passed");
  });

  test("outside knowledge decides, and is called ungrounded in the first lines", async () => {
    const verdict = await verdictOf(approving(external));
    expect(verdict.outcome).toBe("ship");
    const [top] = (await render(verdict, "terminal")).split("Panel:");
    expect(top).toMatch(/ungrounded[\s\S]*ash showed no evidence[\s\S]*elm showed no evidence/);
  });

  test("a brief with no files is not scolded for citing none", async () => {
    const { outcome, warnings } = await verdictOf(approving({ citations: [] }), { cwd: scratch() });
    expect(outcome).toBe("ship");
    expect(warnings).toEqual(["Weak: same answer, separate reasons, not examined."]);
  });

  test.each([
    ["yes", "Yes."],
    ["no", "No."],
  ])("%s is a plain answer if one seat finds that nothing is proposed", async (held, headline) => {
    const { ash, elm } = approving({}, held);
    const verdict = await verdictOf({
      ash,
      elm: { position: { ...elm.position, proposes: false } },
    });
    expect(verdict).toMatchObject({ outcome: "decided", position: held });
    expect((await render(verdict, "markdown")).split("\n")[0]).toBe(`# ${headline}`);
  });
});

describe("positions", () => {
  const holding = (words, reason) => ({ position: position(words, claim(reason)) });

  test("options close the set, in any letter case", async () => {
    const { result, seats } = await hold(
      { ash: { ...holding("redis", "A."), clerk: clerk() }, elm: holding("Redis", "B.") },
      { options: ["Redis", "Postgres"] },
    );
    expect(result).toMatchObject({ outcome: "decided", position: "Redis" });
    const { schema } = seats.ash.requests[0];
    expect(schema.properties.position.enum).toEqual(["Redis", "Postgres", "undecided"]);
  });

  const worded = (elmSays) => ({
    ash: {
      ...holding("Keep the table", "A."),
      clerk: clerk({ samePositions: [["p1", "p2"]] }),
      "same-position": { same: true },
      "cross-examination": moves("Keep the table", attack("B.")),
    },
    elm: {
      ...holding("Leave it", "B."),
      "same-position": elmSays,
      "cross-examination": moves("Leave it", attack("A.")),
    },
  });

  test("positions merge when each holder agrees, and each one's words are shown", async () => {
    const verdict = await verdictOf(worded({ same: true }));
    expect(verdict).toMatchObject({ outcome: "decided", position: "Keep the table", calls: 5 });
    expect(await render(verdict, "terminal")).toMatch(/elm +Leave it[\s\S]*I recommend Leave it/);
  });

  test.each([{ same: false }, "Hm."])("they stay split if a holder answers %j", async (answer) => {
    expect((await verdictOf(worded(answer))).outcome).toBe("human-call");
  });

  test("claims past the cap stay open and are not relayed", async () => {
    const ash = { position: position("no", minor("Least."), claim("Most.")), clerk: clerk() };
    const { result, seats } = await hold({ ...agreeing, ash }, { maxClaims: 1 });
    expect(result.claims[0]).toMatchObject({ claim: "Least.", flags: ["past-cap"] });
    expect(promptOf(seats.ash, "clerk")).not.toContain("Least.");
  });

  test("twenty claims of one seat are all accounted for", async () => {
    const twenty = Array.from({ length: 20 }, (_, n) => claim(`Reason ${n}.`));
    const ash = { position: position("no", ...twenty), clerk: clerk() };
    const report = await render(await verdictOf({ ...agreeing, ash }), "terminal");
    for (const { claim: words } of twenty) expect(report).toContain(words);
  });
});

describe("evidence", () => {
  test("an invented quote drops its claim, which is listed and never relayed", async () => {
    const made = position(
      "no",
      claim("There is a fee."),
      minor("Coupons.", { citations: [invented] }),
    );
    const { result, seats } = await hold({ ...agreeing, elm: { position: made } });
    expect(statuses(result)["Coupons."]).toBe("dropped");
    expect(promptOf(seats.ash, "clerk")).not.toContain("Coupon");
  });

  test("a true quote on the wrong line is corrected, and one in the wrong file fails", async () => {
    const citing = (words, place) => minor(words, { citations: [{ ...real, ...place }] });
    const made = [citing("Off.", { lines: "10" }), citing("Astray.", { path: "src/tax.js" })];
    const elm = { position: position("no", claim("There is a fee."), ...made) };
    const { claims } = await verdictOf({ ...agreeing, elm });
    expect(claims.slice(1).map(({ citations }) => citations[0])).toMatchObject([
      { status: "moved", lines: "4" },
      { status: "misquoted" },
    ]);
  });

  test("lines that two authors quote are shown once", async () => {
    const citations = [{ ...real, lines: "4-5", quote: `${real.quote} return sum;` }];
    const elm = { position: position("no", claim("There is a fee.", { citations })) };
    const report = await render(await verdictOf({ ...agreeing, elm }), "terminal");
    expect(report.match(/\d │ .*/g)).toEqual([`4 │ ${real.quote}`, "5 │ return sum;"]);
  });

  test("a seat that gave no decisive claim is asked once more", async () => {
    const elm = { position: [position("no", minor("Tax is low.")), agreeing.elm.position] };
    const verdict = await verdictOf({ ...agreeing, elm });
    expect(statuses(verdict)).toEqual({
      "Small carts pay a fee.": "agreed-r0",
      "Tax is low.": "open",
    });
    expect(verdict.deviations).toMatchObject([{ kind: "asked-again", seat: "elm" }]);
  });

  test.each([
    ["ship", [real]],
    ["human-call", []],
  ])(
    "a failed quote gets a second look, and then the outcome is %s",
    async (outcome, citations) => {
      const { result, seats } = await hold({
        ash: { position: position("yes", claim("The fee is fair.")), clerk: clerk() },
        elm: {
          position: position("yes", claim("Coupons apply.", { citations: [invented] })),
          "second-look": secondLook("Coupons", { citations }),
        },
      });
      expect(steps(seats.elm)).toEqual(["position", "second-look"]);
      expect(result.outcome).toBe(outcome);
    },
  );

  test("a position with only invented quotes still blocks a verdict, and is named", async () => {
    const { result, seats } = await hold({
      ash: { ...differing.ash, clerk: clerk(), "cross-examination": moves("yes") },
      elm: {
        position: position("no", claim("Coupons apply.", { citations: [invented] })),
        "second-look": secondLook("Coupons"),
        "cross-examination": moves("no", attack("The fee is fair")),
      },
    });
    expect(steps(seats.elm)).toEqual(["position", "second-look", "cross-examination"]);
    expect(result.reason).toContain('"no" is held with no surviving claim');
    expect(result.warnings).toEqual([expect.stringContaining("elm showed no evidence")]);
  });

  test("a claim with a passed and a failed quote is disputed without the failed one", async () => {
    const mixed = claim("The fee is unfair.", { citations: [real, invented] });
    const elm = { ...differing.elm, position: position("no", mixed), "second-look": { items: [] } };
    const { seats } = await hold({ ...differing, elm });
    const seen = relayed(promptOf(seats.ash, "cross-examination")).at(-1);
    expect(seen).toMatchObject({ citations: [{ lines: "4" }], doubt: expect.any(String) });
    expect(JSON.stringify(seen)).not.toContain("applyCoupon");
  });

  test("an uncited claim is relayed stamped UNVERIFIED", async () => {
    const bare = position("no", claim("The fee is unfair.", { citations: [] }));
    const { seats } = await hold({ ...differing, elm: { ...differing.elm, position: bare } });
    expect(relayed(promptOf(seats.ash, "cross-examination")).at(-1).evidence).toBe("UNVERIFIED");
  });
});
