import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { render } from "../../../dist/runs/render.js";
import { debates, design, item, mark, risk } from "../../support/debate.js";
import { cart, invented } from "../../support/panel.js";
import { repository, scratch } from "../../support/scratch.js";
import { hold } from "./hold.js";

/** All that keeps a JSON Schema from OpenAI's strict mode, or from a seat that has only it. */
function laxities(schema, path = "") {
  if (typeof schema !== "object" || schema === null) return [];
  const { type, properties = {}, required = [], additionalProperties } = schema;
  const own = [
    type === "object" && additionalProperties !== false && "open",
    type === "object" && `${Object.keys(properties)}` !== `${required}` && "optional",
    /^(integer|number)$/.test(type) &&
      !(schema.maximum <= 10 && schema.minimum >= 0) &&
      "unbounded",
    properties.id && !properties.id.enum && "any id",
    ...["oneOf", "allOf", "default", "$ref"].filter((word) => word in schema),
  ];
  const inner = Object.entries(schema).flatMap(([key, part]) => laxities(part, `${path}/${key}`));
  return [...own.filter(Boolean).map((fault) => `${path}: ${fault}`), ...inner];
}

test.each([
  ["adversarial", "ship", 4],
  ["steelman", "ship", 4],
  ["socratic", "reported", 6],
  ["red-team", "reported", 3],
  ["synthesis", "decided", 4],
  ["postmortem", "reported", 8],
])("%s is blind, fits strict mode, and reports every item", async (mode, outcome, items) => {
  const out = scratch();
  const { verdict, requests } = await hold(mode, {}, { out });
  expect(verdict).toMatchObject({ protocol: "debate", mode, outcome, rounds: 2, deviations: [] });
  expect(verdict.claims).toHaveLength(items);

  for (const { prompt, schema } of requests) {
    expect(prompt).not.toMatch(/\b(ash|elm|[AB]\d)\b/);
    expect(laxities(schema)).toEqual([]);
  }

  const manifest = JSON.parse(readFileSync(join(out, "tribunal-manifest.json"), "utf8"));
  const debaters = ["ash", "elm"];
  expect(manifest).toMatchObject({ question: "Keep the fee?", mode, rounds: 2, debaters });

  const report = (await render(verdict, "terminal")).replace(/[\s│]+/g, " ");
  for (const {
    claim,
    round,
    seats: [seat],
  } of verdict.claims) {
    expect(report).toContain(claim);
    expect(manifest.arguments[seat][`round_${round}`]).toContain(claim);
    for (const name of debaters) {
      const opening = readFileSync(join(out, openingOf(verdict, name)), "utf8");
      expect(opening).not.toContain(claim);
    }
  }
});

function openingOf({ debaters }, name) {
  return `round-1-${debaters.find(({ seat }) => seat === name).role}-${name}.prompt.md`;
}

const wordsOf = ({ claims }, ids) => ids.map((id) => claims.find((c) => c.id === id).claim);

describe("socratic", () => {
  const ratings = ({ result }) => result.assumptions.map(({ rating }) => rating);

  test("sorts assumptions by what the answers showed, and leaves deeper questions open", async () => {
    const { verdict } = await hold("socratic");
    expect(ratings(verdict)).toEqual(["confirmed-risk", "safe"]);
    expect(wordsOf(verdict, verdict.result.open)).toEqual(["Who set the fee?", "Why 100?"]);
    expect(verdict.result.nextSteps).toEqual(["B2"]);
    expect(verdict.result.quality[0].marks).toMatchObject({ specificity: 8, novelty: 4 });
  });

  const answering = (seat, traits) => {
    const { answers, deeper } = debates.socratic[seat].answers;
    return { answers: { answers: [{ ...answers[0], ...traits }], deeper } };
  };

  test("confirms a risk on checked lines, even if the files cannot tell what will happen", async () => {
    const { verdict } = await hold("socratic", { elm: answering("elm", { unanswerable: true }) });
    expect(ratings(verdict)).toEqual(["confirmed-risk", "safe"]);
    expect(verdict.result.open).toContain("A1");
  });

  test("gives one next step for a question that two seats asked, and keeps the other", async () => {
    const judge = { ...debates.socratic.ash.judge, same: [["=Is an empty", "=Is the fee"]] };
    const ash = answering("ash", { nextStep: "Try it." });
    const { verdict } = await hold("socratic", { ash, judge });
    expect(verdict.result.nextSteps).toEqual(["A2"]);
    expect(await render(verdict, "markdown")).toMatch(/1\. Try it\..*B2 advises: Test it\./s);
  });

  test("calls nothing safe on an answer that cannot tell, nor a risk on one with no quote", async () => {
    const { verdict } = await hold("socratic", {
      ash: answering("ash", { unanswerable: true }),
      elm: answering("elm", { citations: [] }),
    });
    expect(ratings(verdict)).toEqual(["unresolved", "unresolved"]);
    expect(verdict.result.answered).toEqual([]);
  });

  test("leaves an assumption unresolved where the judges differ", async () => {
    const { questions } = debates.socratic.elm.judge;
    const judge = { questions: questions.map((q) => ({ ...q, rating: "safe" })), same: [] };
    const { verdict } = await hold("socratic", { elm: { judge } });
    expect(ratings(verdict)).toEqual(["unresolved", "safe"]);
  });
});

describe("red-team", () => {
  const attacks = (...made) => ({ attacks: { attacks: made }, chains: { chains: [] } });

  test("merges findings, ranks them by the judge's severity, and credits only unique ones", async () => {
    const { verdict } = await hold("red-team", {
      ash: attacks(
        risk("Shared."),
        risk("Minor.", { severity: 5 }),
        risk("Bare.", { citations: [] }),
      ),
      elm: attacks(risk("Also shared."), risk("Grave."), risk("Guarded.")),
      fir: attacks(risk("Invented.", { citations: [invented] })),
      judge: {
        attacks: [
          mark("Shared", { evidence: 9, severity: 4 }),
          mark("Also", { evidence: 9, severity: 3 }),
          mark("Minor", { evidence: 9, severity: 1 }),
          mark("Bare", { evidence: 10, severity: 5 }),
          mark("Grave", { evidence: 5, severity: 5 }),
          mark("Guarded", { evidence: 0, severity: 5 }),
        ],
        chains: [],
        same: [["=Shared", "=Also"]],
      },
    });
    const { findings, counts, mitigations, attackers } = verdict.result;
    expect(verdict.debaters[2].role).toBe("maintainability");
    expect(wordsOf(verdict, mitigations)).toEqual(["Grave.", "Shared.", "Minor."]);
    expect(findings[1].seats).toEqual(["ash", "elm"]);
    expect(counts).toEqual({ critical: 1, high: 1, medium: 0, low: 0, info: 1 });
    expect(attackers.map(({ points }) => points)).toEqual([1, 5, 0]);

    const [table, setAside] = (await render(verdict, "markdown")).split("## Set aside");
    expect(table).toContain("**B2** · critical · src/cart.js:4\n\n> Grave.");
    for (const words of ["Bare.", "Guarded.", "Invented."]) {
      expect([table.includes(words), setAside.includes(words)]).toEqual([false, true]);
    }
  });

  test("builds a chain on another seat's finding", async () => {
    const { verdict, find, ash } = await hold("red-team");
    expect(verdict.result.chains).toEqual([{ id: "A2", severity: 3, seats: ["ash"] }]);
    expect(find("Empty carts")).toMatchObject({ answers: "B1", restsOn: ["A1"] });
    const { id } = ash.requests[1].schema.properties.chains.items.properties;
    expect(id.enum).toEqual([find("The rate").relayedAs]);
  });

  test("leads with the worst risk, and lists no step for a chain that an earlier step breaks", async () => {
    const { verdict } = await hold("red-team");
    const report = await render(verdict, "markdown");
    expect(report).toMatch(/^# The worst risk is high: a breach.*\s+2 findings .* and 1 chain\./);
    expect(verdict.result.mitigations).toEqual(["A1", "B1"]);
    expect(report).toContain("Fix: Mend: Empty carts are taxed.");
  });

  test("accounts for twenty findings from one seat", async () => {
    const twenty = Array.from({ length: 20 }, (_, at) => risk(`Fault ${at}.`));
    const { verdict } = await hold("red-team", {
      ash: attacks(...twenty),
      elm: attacks(),
      judge: ({ claims }) => ({
        attacks: claims.map(({ id }) => ({ id, evidence: 5, severity: 2 })),
        chains: [],
        same: [],
      }),
    });
    expect(verdict.result.counts.low).toBe(20);
  });
});

describe("synthesis", () => {
  const ready = debates.synthesis.ash.judge;
  const withHybrids = (marks, more) => ({
    ...ready,
    hybrids: ready.hybrids.map((entry) => ({ ...entry, ...marks })),
    ...more,
  });

  test("recommends the best hybrid, and shows the judge's sentence as the judge's", async () => {
    const { verdict, elm } = await hold("synthesis");
    expect(elm.requests[1].prompt).not.toContain("take a different one");
    expect(wordsOf(verdict, [verdict.winner])).toEqual(["Waive it for members."]);
    expect(await render(verdict, "markdown")).toMatch(
      /It fits the code\.[\s>]+— ash as judge, on A2/,
    );
  });

  test("recommends a proposal where no hybrid improves on it", async () => {
    const { verdict } = await hold("synthesis", { judge: withHybrids({ improvement: 5 }) });
    expect(wordsOf(verdict, [verdict.winner])).toEqual(["Drop the fee."]);
  });

  test("is too close to call for a judge that prefers the first", async () => {
    const judge = ({ claims }) => {
      const [first] = claims.filter(({ kind }) => kind === "hybrid");
      const integration = ({ id }) => (first.claim.startsWith(id.slice(1)) ? 10 : 5);
      const hybrids = ready.hybrids.map((e) => ({
        ...e,
        improvement: 8,
        integration: integration(e),
      }));
      return { ...ready, hybrids };
    };
    const { verdict } = await hold("synthesis", { judge });
    expect(verdict).toMatchObject({ outcome: "human-call", result: { undecided: "flipped" } });
  });

  test("names the finalists first where two judges differ, and does not blame the order", async () => {
    const { verdict } = await hold("synthesis", {
      elm: { judge: withHybrids({ improvement: 5 }) },
    });
    const [top] = (await render(verdict, "markdown")).split("## Marks");
    expect(top).toContain("Too close to call: ash's hybrid (A2) or the direct proposal (A1).");
    expect(top).toContain("ash puts A2 first and elm puts A1 first");
    expect(top).toMatch(/Waive it for members\..*Drop the fee\./s);
  });

  test("finds no tie between two hybrids that are one design", async () => {
    const judge = withHybrids({ integration: 8, improvement: 8 }, { same: [["=Waive", "=Lower"]] });
    expect((await hold("synthesis", { judge })).verdict.outcome).toBe("decided");
  });

  test("never recommends a design with no passed quote", async () => {
    const hybrid = design("Waive it for members.", { why: "Trust me.", citations: [] });
    const { verdict } = await hold("synthesis", { ash: { hybrid: { hybrid } } });
    expect(wordsOf(verdict, [verdict.winner])).toEqual(["Lower it by region."]);
  });
});

describe("postmortem", () => {
  test("gives one timeline in the judge's order, and keeps the root cause apart", async () => {
    const { verdict } = await hold("postmortem");
    const { timeline, rootCause, otherCauses, contributing, fixes, investigators } = verdict.result;
    expect(timeline).toEqual(["B1", "A1"]);
    expect(wordsOf(verdict, [rootCause, ...otherCauses, ...contributing])).toEqual([
      "No cart is exempt.",
      "Nobody tests.",
      "The fee shipped untested.",
    ]);
    expect(fixes).toEqual({ immediate: ["A4"], preventive: ["B4"], detective: [] });
    expect(investigators[0].marks).toEqual({ depth: 8, accuracy: 9, closeness: 8.5 });
    expect(await render(verdict, "markdown")).toMatch(/^# Root cause: No cart is exempt\./);
  });

  test("leads with what a fix left open, and why the fault was missed", async () => {
    const ready = debates.postmortem.ash.judge;
    const findings = ["missed", "still-open"].map((rating, at) => ({
      ...ready.findings[at],
      rating,
    }));
    const { verdict } = await hold("postmortem", { elm: { judge: { ...ready, findings } } });
    expect(verdict.result).toMatchObject({ stillOpen: ["A1"], missed: ["B1"], contributing: [] });
    expect(await render(verdict, "markdown")).toMatch(
      /Still open\s+- Empty carts.*Why it was missed\s+- The fee shipped.*## Fixes.*## Timeline/s,
    );
  });

  test("takes no root cause without a passed quote, whatever its marks", async () => {
    const rootCause = item("No cart is exempt.", { restsOn: [], citations: [] });
    const answer = { ...debates.postmortem.ash["root-cause"], rootCause };
    const { verdict } = await hold("postmortem", { ash: { "root-cause": answer } });
    expect(wordsOf(verdict, [verdict.result.rootCause])).toEqual(["Nobody tests."]);
    expect(verdict.result.otherCauses).toEqual([]);
  });

  test("lets seats read and cite the recent git history", async () => {
    const cite = ({ cwd: root }) => {
      const [quote] = readFileSync(join(root, "_tribunal/history.txt"), "utf8").split("\n");
      const citations = [{ path: "_tribunal/history.txt", lines: "1", quote }];
      return { findings: [item("Empty carts were billed.", { when: "At once", citations })] };
    };
    const options = { cwd: repository(cart) };
    const { find } = await hold("postmortem", { ash: { findings: cite } }, options);
    expect(find("Empty carts").citations).toMatchObject([{ status: "exact" }]);
  });
});
