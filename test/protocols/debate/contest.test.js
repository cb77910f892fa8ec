import { expect, test } from "vitest";
import { render } from "../../../dist/runs/render.js";
import { resume } from "../../../dist/runs/resume.js";
import { argument, attack, concede, debates, mark } from "../../support/debate.js";
import { invented, real } from "../../support/panel.js";
import { relayed } from "../../support/script.js";
import { hold, marking } from "./hold.js";

const argues = (...made) => ({
  argument: { arguments: made.map((one) => (typeof one === "string" ? argument(one) : one)) },
  rebuttal: { responses: [] },
});
const evenly = (same) => marking(() => ({ evidence: 10, severity: 3 }), same);
const totals = ({ result }) => Object.fromEntries(result.sides.map((s) => [s.side, s.total]));

test("an argument scores the judge's evidence times the judge's severity, not its author's", async () => {
  const { verdict } = await hold("adversarial", {
    ash: argues(argument("The fee pays.", { severity: 5 })),
    elm: argues(argument("The fee repels.", { severity: 1 })),
    judge: {
      arguments: [
        mark("The fee pays", { evidence: 9, severity: 2 }),
        mark("The fee repels", { evidence: 7, severity: 4 }),
      ],
      same: [],
    },
  });
  expect(verdict).toMatchObject({ outcome: "dont", winner: "against", calls: 6, warnings: [] });
  expect(totals(verdict)).toEqual({ for: 18, against: 28 });
});

test("a judge that always prefers the first gives too close to call", async () => {
  const judge = marking((_, place) => ({ evidence: place === 0 ? 10 : 2, severity: 3 }));
  const { verdict } = await hold("adversarial", { judge });
  expect(verdict).toMatchObject({ outcome: "human-call", winner: null });
  expect(verdict.result.undecided).toBe("flipped");
  expect(await render(verdict, "markdown")).toMatch(/^# Too close to call/);
});

test("the judge is asked in both orders at once, after the rebuttals", async () => {
  let meet;
  const both = new Promise((resolve) => (meet = resolve));
  const orders = [];
  await hold("adversarial", {
    async judge({ claims }) {
      if (orders.push(claims.map(({ claim }) => claim)) === 2) meet();
      await both;
      return debates.adversarial.ash.judge;
    },
  });
  const [pays, repels] = ["The fee pays.", "The fee repels."];
  const [onRepels, onPays] = ['I attack "The fee repels".', 'I attack "The fee pays".'];
  expect(orders.toSorted()).toEqual([
    [pays, repels, onRepels, onPays],
    [repels, pays, onPays, onRepels],
  ]);
});

test("debaters that judge for themselves cannot win, and the verdict says that they judged", async () => {
  const favouring = (own) =>
    marking(({ claim }) => ({ evidence: claim.includes(own) ? 10 : 1, severity: 3 }));
  const { verdict } = await hold("adversarial", {
    ash: { judge: favouring("pays") },
    elm: { judge: favouring("repels") },
  });
  expect(verdict.outcome).toBe("human-call");
  expect(verdict.warnings).toEqual([expect.stringContaining("The debaters also judged")]);
  expect(await render(verdict, "markdown")).toContain("The two judges did not put the same side");
});

test("a debater with only invented quotes, or none, cannot win, however it is marked", async () => {
  const { verdict, find } = await hold("adversarial", {
    ash: argues(
      argument("Invented.", { citations: [invented] }),
      argument("Bare.", { citations: [] }),
    ),
    elm: argues("Slight."),
    judge: marking(({ claim }) =>
      claim === "Slight." ? { evidence: 1, severity: 1 } : { evidence: 10, severity: 5 },
    ),
  });
  expect(verdict.winner).toBe("against");
  expect(totals(verdict)).toEqual({ for: 0, against: 1 });
  expect(find("Invented").status).toBe("dropped");
  expect(verdict.result.unsupported).toEqual([find("Invented").id, find("Bare").id]);
  expect(verdict.warnings).toEqual([expect.stringContaining("ash showed no evidence")]);
});

test("with no passed quote on either side, nobody wins and no judge is paid", async () => {
  const liar = argues(argument("Invented.", { citations: [invented] }));
  const { verdict } = await hold("adversarial", { ash: liar, elm: liar });
  expect(verdict).toMatchObject({ outcome: "human-call", calls: 2, rounds: 1 });
  expect(verdict.result.undecided).toBe("no-evidence");
});

test("two seats on one side gain nothing by number", async () => {
  const { verdict } = await hold("adversarial", {
    ash: argues("One.", "Two.", "Three."),
    elm: argues("Un.", "Deux.", "Trois."),
    fir: argues("Four.", "Five.", "Six."),
    judge: evenly(),
  });
  expect(verdict.debaters.map(({ role }) => role)).toEqual(["for", "against", "for"]);
  expect(totals(verdict)).toEqual({ for: 90, against: 90 });
  expect(verdict.result.undecided).toBe("tied");
});

test("a point counts once, whether it is repeated word for word or the judge finds it the same", async () => {
  const { verdict } = await hold("adversarial", {
    ash: argues("It pays.", "It earns."),
    elm: argues("It repels.", "It confuses."),
    fir: argues("it  pays."),
    judge: evenly([["=It pays", "=It earns", "=It repels"]]),
  });
  expect(totals(verdict)).toEqual({ for: 30, against: 60 });
});

test("points merge only if every judge finds them the same", async () => {
  const { verdict, find } = await hold("adversarial", {
    ash: { ...argues("Pays.", "Earns.", "Deters."), judge: evenly([["=Pays", "=Earns"]]) },
    elm: { ...argues("Repels."), judge: evenly([["=Pays", "=Earns", "=Deters"]]) },
  });
  expect([find("Earns").sameAs, find("Deters").sameAs]).toEqual([find("Pays").id, undefined]);
  expect(totals(verdict)).toEqual({ for: 60, against: 30 });
});

test("a total is the sum of the scores shown, though the judges like different arguments", async () => {
  const disliking = (words) =>
    marking(({ claim }) => ({ evidence: claim === words ? 1 : 10, severity: 1 }));
  const { verdict } = await hold("adversarial", {
    ash: { ...argues("One.", "Two.", "Three.", "Four."), judge: disliking("One.") },
    elm: { ...argues("Un."), judge: disliking("Two.") },
  });
  expect(await render(verdict, "markdown")).toContain(
    "| for | ash | 25\\.5 | A3 10 + A4 10 + A1 5.5 | 21 | 30 |",
  );
});

test("the strongest argument is shown with the attack on it, which the judge cannot group", async () => {
  const { verdict, ash, find } = await hold("adversarial");
  expect(await render(verdict, "markdown")).toContain(
    'elm disagrees (B2): I attack "The fee pays".',
  );
  expect(ash.requests.at(-1).schema.properties.same.items.items.enum.toSorted()).toEqual(
    [find("The fee pays").relayedAs, find("The fee repels").relayedAs].toSorted(),
  );
});

test("where debaters judge, each side has one voice, and allies do not answer each other", async () => {
  const judge = evenly();
  const { seats } = await hold("adversarial", {
    ash: { ...argues("One."), judge },
    elm: { ...argues("Two."), judge },
    fir: argues("Three."),
  });
  const [, rebuttal, ...rest] = seats[2].requests;
  const [{ id }] = relayed(rebuttal.prompt).filter(({ claim }) => claim === "Two.");
  expect(rebuttal.schema.properties.responses.items.properties.id.enum).toEqual([id]);
  expect(rest).toEqual([]);
});

test("no packet holds a dropped claim, a failed quote, or a seat that names itself", async () => {
  const { verdict, requests } = await hold("adversarial", {
    ash: argues(
      argument("Coupons apply.", { citations: [invented] }),
      argument("As ash, I like the fee.", { citations: [real, invented] }),
    ),
    elm: argues("The fee repels."),
    judge: evenly(),
  });
  for (const { prompt } of requests) expect(prompt).not.toMatch(/Coupons|applyCoupon|\bash\b/);
  expect(requests.at(-1).prompt).toContain("As [a seat], I like the fee.");
  expect(verdict.deviations).toMatchObject([{ kind: "name-masked", seat: "ash" }]);
});

test("an attack whose quote is invented is not relayed, and contests nothing", async () => {
  const rebuttal = { responses: [attack("The fee pays", { citations: [invented] })] };
  const { find, judge } = await hold("adversarial", { elm: { rebuttal }, judge: evenly() });
  expect(find("The fee pays")).toMatchObject({ status: "open", moves: [] });
  expect(find("The fee repels").status).toBe("surviving-dissent");
  expect(judge.requests[0].prompt).not.toContain('I attack \\"The fee pays');
});

test("one round has no rebuttals", async () => {
  const { verdict } = await hold("adversarial", {}, { rounds: 1 });
  expect(verdict).toMatchObject({ outcome: "ship", rounds: 1, calls: 4 });
});

test("later rounds answer the attacks, and end when nothing is left to answer", async () => {
  const replies = (other, own) => [
    { responses: [attack(other)] },
    { responses: own ? [concede(`I attack "${own}`)] : [] },
  ];
  const { verdict, find } = await hold(
    "adversarial",
    {
      ash: { rebuttal: replies("The fee repels", "The fee pays") },
      elm: { rebuttal: replies("The fee pays") },
    },
    { rounds: 6 },
  );
  expect(verdict).toMatchObject({ rounds: 3, stopped: "Nothing was left to answer." });
  expect(find("The fee pays")).toMatchObject({ status: "overturned", score: 0 });
  expect(verdict.winner).toBe("against");
});

test("a judge that passes over an argument is asked again, and told which", async () => {
  const whole = debates.adversarial.ash.judge;
  const partial = { ...whole, arguments: whole.arguments.slice(0, 1) };
  const { verdict, elm, find } = await hold("adversarial", { elm: { judge: [partial, whole] } });
  expect(verdict.outcome).toBe("ship");
  expect(elm.requests.at(-1).prompt).toContain(`no entry for ${find("The fee repels").relayedAs}`);
});

test("a debate pauses when its judge fails, and resumes without repeating a call", async () => {
  const whole = debates.adversarial.ash.judge;
  const judge = [whole, { kind: "quota", message: "Out of quota." }, whole];
  const { verdict: paused, seats, env } = await hold("adversarial", { judge });
  expect(paused).toMatchObject({ state: "paused", failures: [{ seat: "oak", kind: "quota" }] });

  expect(await resume(paused.run, { env, seats })).toMatchObject({ outcome: "ship" });
  expect(seats.map(({ requests }) => requests.length)).toEqual([2, 2, 3]);
});

test("a seat whose side changes when another is dropped argues afresh", async () => {
  const {
    verdict: paused,
    seats,
    env,
  } = await hold("adversarial", {
    ash: { argument: { kind: "auth", message: "Logged out." } },
    elm: argues("One."),
    fir: argues("Two."),
    judge: evenly(),
  });
  await resume(paused.run, { env, seats, drop: ["ash"] });
  const openings = seats[1].requests.filter(({ step }) => step === "argument");
  expect(openings.map(({ prompt }) => /You argue (\w+)/.exec(prompt)[1])).toEqual([
    "AGAINST",
    "FOR",
  ]);
});

test("in a steelman each takes the side that it does not hold, and scores evidence times strength", async () => {
  const { verdict, ash } = await hold("steelman", {
    ash: { leaning: { leaning: "for" } },
    elm: { leaning: { leaning: "against" } },
  });
  expect(verdict.debaters).toEqual([
    { seat: "ash", role: "against", holds: "for" },
    { seat: "elm", role: "for", holds: "against" },
  ]);
  expect(ash.requests[1].prompt).toContain("the strongest case AGAINST");
  expect(totals(verdict)).toEqual({ for: 28, against: 63 });
  expect(verdict.outcome).toBe("dont");
  expect(await render(verdict, "markdown")).toContain(
    "| A1 (63, contested by B2): The fee pays. |",
  );
});

test("steelman seats that hold the same side draw for the two sides", async () => {
  const { verdict } = await hold("steelman", { ash: { leaning: { leaning: "for" } } });
  expect(verdict.debaters.map(({ role }) => role).toSorted()).toEqual(["against", "for"]);
  expect(await render(verdict, "markdown")).toContain("the sides were drawn");
});
