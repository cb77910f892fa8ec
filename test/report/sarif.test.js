import { createRequire } from "node:module";
import Ajv from "ajv";
import { expect, test } from "vitest";
import { render } from "../../dist/index.js";
import {
  attack,
  cart,
  claim,
  clerk,
  concede,
  invented,
  keep,
  minor,
  moves,
  other,
  position,
  real,
} from "../support/panel.js";
import {
  demoVerdict,
  finding,
  found,
  hostileVerdict,
  panelVerdict,
  reviewVerdict,
} from "./support/verdicts.js";

// The schema is of draft 4, but uses nothing whose meaning has changed since.
const { $schema, id, ...schema } = createRequire(import.meta.url)(
  "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json",
);
const isUri = (text) => /^[\w\-.~:/?#@!$&'()*+,;=%]*$/.test(text);
const formats = { uri: isUri, "uri-reference": isUri, "date-time": true };
const validate = new Ajv({ strict: false, unicodeRegExp: false, formats }).compile(schema);

/** The results of a verdict's log, which must be valid. */
async function resultsOf(verdict) {
  const log = JSON.parse(await render(await verdict, "sarif"));
  validate(log);
  expect(validate.errors).toBeNull();
  return log.runs[0].results;
}

const alone = (...findings) => ({
  ash: { review: found(...findings), clerk: clerk() },
  elm: { review: found() },
});

function placeOf({ locations: [{ physicalLocation }] }) {
  return { uri: physicalLocation.artifactLocation.uri, ...physicalLocation.region };
}

const fingerprintOf = (result) => result.partialFingerprints.primaryLocationLineHash;

test("the level follows the severity, and only a confirmed finding is an error", async () => {
  const { responses, revisions } = moves(
    "",
    concede("Grave and granted"),
    attack("Grave but denied"),
    keep("Grave and granted"),
    keep("Grave but denied"),
  );
  const results = await resultsOf(
    reviewVerdict({
      ash: {
        review: found(
          finding("Grave and granted.", 5, real),
          finding("Grave but denied.", 4, real),
          finding("Middling.", 3, real),
          finding("Slight.", 2, real),
          finding("Invented.", 5, invented),
        ),
        clerk: clerk(),
        "cross-examination": { responses: [], revisions },
      },
      elm: { review: found(), "cross-examination": { responses, revisions: [] } },
    }),
  );
  expect(
    results.map((r) => [r.message.text.split("\n")[0], r.level, r.properties.standing]),
  ).toEqual([
    ["Invented.", "warning", "contested"],
    ["Grave and granted.", "error", "confirmed"],
    ["Grave but denied.", "warning", "contested"],
    ["Middling.", "warning", "unexamined"],
    ["Slight.", "note", "unexamined"],
  ]);
  expect(new Set(results.map(fingerprintOf)).size).toBe(5);
});

test("a finding is shown at the citation that is inside the change", async () => {
  const before = { ...cart, "src/cart.js": cart["src/cart.js"].replace("100", "50") };
  const finder = alone({ ...finding("A fee is added.", 2, real), citations: [other, real] });
  const [result] = await resultsOf(reviewVerdict(finder, { before }));
  expect(placeOf(result)).toMatchObject({ uri: "src/cart.js", startLine: 4 });
});

test("a fingerprint outlasts other words, seats, quotes, indentation and line numbers", async () => {
  const [first] = await resultsOf(reviewVerdict(alone(finding("A fee is added.", 2, real))));
  const shifted = `// Totals.\n\n${cart["src/cart.js"].replaceAll("  ", "\t")}`;
  const longer = { ...real, lines: "6-7", quote: "return sum + 5;\nreturn sum;" };
  const [second, unrelated] = await resultsOf(
    reviewVerdict(
      {
        ash: { review: found(finding("The rate is fixed.", 2, other)), clerk: clerk() },
        elm: { review: found(finding("Small carts pay more.", 3, longer)) },
      },
      { after: { ...cart, "src/cart.js": shifted } },
    ),
  );
  expect(placeOf(second)).toEqual({ uri: "src/cart.js", startLine: 6, endLine: 7 });
  expect([second.ruleId, fingerprintOf(second)]).toEqual([first.ruleId, fingerprintOf(first)]);
  expect(fingerprintOf(unrelated)).not.toBe(fingerprintOf(first));
});

test("a finding on a removed line, on the diff or on nothing is pinned to a changed file", async () => {
  const after = { "src/cart.js": cart["src/cart.js"].replace(/.*sum < 100.*\n/, "") };
  const diff = { ...real, path: "_tribunal/change.diff" };
  const scripts = alone(
    finding("Removed.", 3, real),
    finding("In the diff.", 2, diff),
    finding("Uncited.", 1),
    finding("Also in the code.", 1, real, diff, other),
  );
  const results = await resultsOf(reviewVerdict(scripts, { before: cart, after }));
  const top = { uri: "src/cart.js", startLine: 1 };
  expect(results.map(placeOf)).toEqual([
    top,
    top,
    top,
    { uri: "src/tax.js", startLine: 1, endLine: 1 },
  ]);
  expect(results[0].message.text).toContain("removes the cited lines, src/cart.js:4");
  expect(results[1].message.text).toContain("It quotes _tribunal/change.diff");
  expect(results[2].message.text).toContain("It cites no line of the project");
});

test("a review with no finding is a valid log with no result", async () => {
  expect(await resultsOf(reviewVerdict(alone()))).toEqual([]);
});

test("a panel gives a note for each cited claim that was not struck down", async () => {
  const results = await resultsOf(
    panelVerdict({
      ash: {
        position: position(
          "no",
          claim("Cited twice.", { citations: [real, other] }),
          minor("Invented.", { citations: [invented] }),
        ),
        clerk: clerk(),
      },
      elm: { position: position("undecided", minor("Assumed.", { citations: [] })) },
    }),
  );
  expect(results).toMatchObject([
    {
      ruleId: "tribunal/claim",
      level: "note",
      relatedLocations: [{ physicalLocation: { artifactLocation: { uri: "src/tax.js" } } }],
    },
  ]);
});

test("a red team gives each merged finding once, at the judge's severity", async () => {
  const verdict = await demoVerdict("red-team");
  const results = await resultsOf(verdict);
  const risks = [...verdict.result.findings, ...verdict.result.chains];
  expect(results.map(({ properties }) => [properties.claim, properties.severity]).sort()).toEqual(
    risks.map(({ id, severity }) => [id, severity]).sort(),
  );
  expect(results.map(({ level }) => level)).toContain("error");
});

test("paths are encoded, and messages hold no link, tag or placeholder", async () => {
  const [result] = await resultsOf(hostileVerdict());
  expect(decodeURIComponent(placeOf(result).uri)).toBe("<b>[a](x)|#1 é.js");
  expect(placeOf(result).uri).not.toContain("#");
  expect(result.message.text).toContain(String.raw`\[click\](javascript:`);
  expect(result.message.text).toContain("{{0}}");
  expect(result.message.text).not.toMatch(/(?<!\\)(<\w|\[)/);
});
