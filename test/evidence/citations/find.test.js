import fc from "fast-check";
import { expect, test } from "vitest";
import { findCitations } from "../../../src/evidence/citations/find.ts";
import { TribunalError } from "../../../src/system/error.ts";

const places = (text) =>
  findCitations(text)
    .map(({ path, lines }) => `${path}:${lines}`)
    .join(" ");
const quotes = (text) => findCitations(text).map(({ quote }) => quote);
const block = (code, info = "py") => `\n\n\`\`\`${info}\n${code}\n\`\`\`\n`;

const forms = [
  ["See `src/pay.py:12-20`.", "src/pay.py:12-20"],
  ["It breaks (src/pay.py:12).", "src/pay.py:12"],
  ["**pay.py:12–20**", "pay.py:12-20"],
  ["pay.py:12,40", "pay.py:12 pay.py:40"],
  ["`pay.py:12-20, 44, 51–60`", "pay.py:12-20 pay.py:44 pay.py:51-60"],
  ["pay.py:12-20, :44, :51", "pay.py:12-20 pay.py:44 pay.py:51"],
  ["pay.py:12/40/77", "pay.py:12 pay.py:40 pay.py:77"],
  ["src/pay.py:12:5: error", "src/pay.py:12"],
  ["In pay.py:12, 3 callers break", "pay.py:12"],
  ["pay.py:12 - 3 callers break", "pay.py:12"],
  ["In `pay.py`, the guard on line 12 is wrong", "pay.py:12"],
  ["## pay.py\n\nUnlike tax.py it rounds.\n\n### Bugs\n\nLine 12 is wrong.", "pay.py:12"],
  ["`pay.py:12` and `:44`", "pay.py:12 pay.py:44"],
  ["`pay.py`:12-20", "pay.py:12-20"],
  ["`pay.py` (lines 12, 40-44)", "pay.py:12 pay.py:40-44"],
  ["`pay.py`, lines 12 to 20", "pay.py:12-20"],
  ["In `pay.py`, Zeile 90, und pay.py (lignes 3-4)", "pay.py:90 pay.py:3-4"],
  ["pay.py line 12: wrong", "pay.py:12"],
  ['File "src/pay.py", line 12, in charge', "src/pay.py:12"],
  ["pay.py (line ~12), pay.py (~line 3-4), pay.py:~7", "pay.py:12 pay.py:3-4 pay.py:7"],
  ["In pay.py, `add_tax` (~L12) rounds", "pay.py:12"],
  ["| `pay.py` | 12, 40 |", "pay.py:12 pay.py:40"],
  ["| File | Line | Issue |\n|---|---|---|\n| pay.py | 12 | Rounds |", "pay.py:12"],
  ["`pay.py:12`-`20`", "pay.py:12-20"],
  ["**File**: pay.py\n**Lines**: 12, 40", "pay.py:12 pay.py:40"],
  ["- **File:** `pay.py`\n- **Line:** 12", "pay.py:12"],
  ["Unlike tax.py, lines 3-4 of `pay.py` round", "pay.py:3-4"],
  ["lines 12–20 in pay.py", "pay.py:12-20"],
  ["Makefile:12-14, .gitignore:2 and bin/deploy:3", "Makefile:12-14 .gitignore:2 bin/deploy:3"],
  ["(app/(shop)/[id].tsx:12-20)", "app/(shop)/[id].tsx:12-20"],
  ["`docs/my notes.md:3` and `at src/pay.js:4:1`", "docs/my notes.md:3 src/pay.js:4"],
  ["问题在src/pay.py:12，见 文档/说明.md:3", "src/pay.py:12 文档/说明.md:3"],
  ["test\\_pay.py:12 and __init__.py:1", "test_pay.py:12 __init__.py:1"],
  ["src/pay.ts(12,5): error", "src/pay.ts:12"],
  ["b/src/pay.py#L12C5", "b/src/pay.py:12"],
  ["C:\\shop\\src\\pay.rs:12:5", "C:\\shop\\src\\pay.rs:12"],
  ["../../etc/hosts.txt:1 /etc/passwd:1", "../../etc/hosts.txt:1 /etc/passwd:1"],
  ["[`add_tax`](src/pay.py#L12)", "src/pay.py:12"],
  ["[pay.py:12-20](/shop/src/pay.py:12)", "/shop/src/pay.py:12-20"],
  ["[pay.py](/C:/My%20Shop/pay.py:12)", "/C:/My%20Shop/pay.py:12"],
  ["[pay.py](src/pay.py), line 12", "src/pay.py:12"],
  ["[`pay.rs:12-20`](file:///C:/shop/pay.rs#L12-L20)", "file:///C:/shop/pay.rs:12-20"],
  ["[pay.py](https://example.com/o/r/blob/main/pay.py#L12)", "pay.py:12"],
  ["[add_tax](cci:1://file:///c:/shop/pay.py:11:0-19:4)", "file:///c:/shop/pay.py:12-20"],
  ["【F:src/pay.py†L12-L20】【F:tax.py†L3】", "src/pay.py:12-20 tax.py:3"],
  [
    ':codex-file-citation[codex-file-citation]{line_range_start=12 line_range_end=20 path=pay.py git_url="https://example.com/pay.py#L12-L20"}',
    "pay.py:12-20",
  ],
  ['::code-comment{title="[P2] {x}" file="/shop/pay.py" start=12 end=20}', "/shop/pay.py:12-20"],
  ['<ref_snippet file="/shop/pay.py" lines="12-20" />', "/shop/pay.py:12-20"],
  [block("tax = 1", "12:20:src/pay.py"), "src/pay.py:12-20"],
  [`It fails.${block("at charge (src/pay.js:12:5)", "")}`, "src/pay.js:12"],
  ["[P1] pay.py:12 rounds", "pay.py:12"],
];

test.each(forms)("%j cites %s", (text, expected) => {
  expect(places(text)).toBe(expected);
});

test.each([
  "pay.py (283 lines)",
  "pay.py: 12 tests fail",
  "pay.py serves localhost:3000, db.internal:5432 and 127.0.0.1:80 at 15:51:46",
  "pay.py listens on port :8080",
  "https://example.com:8443/pay.js:12 and example.com/pay.js:12",
  "node:20, python:3.11, bitnami/redis:7, ghcr.io/shop/api:2 and Node.js:20",
  "| `pay.py` | 7,974 |",
  "| File | Lines |\n|---|---|\n| pay.py | 283 |",
  "CHANGELOG.md 1.7.110",
  "pay.py:add_tax() and test_pay.py::test_empty and DESIGN.md §Pricing",
  "pay.py fits the L2 cache",
  "The guard on line 12 is wrong.",
  "# pay.py\n\n# Summary\n\nLine 12 is wrong.",
  "[pay.py](cci:7://file:///shop/pay.py:0:0-0:0)",
  block("part = rows[self.c:10]"),
  "",
])("%j cites nothing", (text) => {
  expect(places(text)).toBe("");
});

const code = "total = net * 1.2";
const offers = [
  `In \`pay.py:12\`:${block(code)}`,
  `### 1. Tax is fixed in stone\n\n**pay.py:12**${block(code)}`,
  `\`pay.py:12\` should use the rate, but it reads:${block(code)}Fix:${block("total = 0")}`,
  `**Where**: pay.py:12\n\nYou should use the rate.\n\n**Current code:**${block(code)}`,
  `- pay.py:12:\n  \`\`\`py\n  ${code}\n  \`\`\``,
  `> pay.py:12:\n> ~~~\n> ${code}\n> ~~~`,
  `See pay.py:12:\n\n    ${code}\n\nThat is all.`,
  block(code, "12:12:pay.py"),
  block(`# pay.py:12\n${code}`),
  `\`pay.py:12\`: \`${code}\``,
  `\`pay.py:12\` (\`${code}\`)`,
  `pay.py:12 reads \`${code}\`, which should be \`total = 0\``,
  `pay.py:12 says "${code}"`,
  `pay.py:12 has \`${code}\` and so ignores the rate`,
  `The line \`${code}\` at \`pay.py:12\` ignores the rate.`,
  `In \`pay.py:12\`, the call \`${code}\` ignores the rate.`,
  `The bug is at pay.py:12:${block(code)}`,
  `- Place: pay.py:12\n- Quote: \`${code}\``,
];

test.each(offers)("%j offers a quote", (text) => {
  expect(quotes(text)).toEqual([code]);
});

test.each([
  `\`pay.py:12\` ignores the rate. Suggested fix:${block(code)}`,
  `\`pay.py:12\` ignores the rate.\n\n**Fix:**${block(code)}`,
  `\`pay.py:12\` ignores the rate.${block(code)}`,
  `Change \`pay.py:12\` to:${block(code)}`,
  `\`pay.py:12\` should read:${block(code)}`,
  `Edit pay.py:12 so that it reads:${block(code)}`,
  `## Suggested fix\n\n\`pay.py:12\`${block(code)}`,
  `Add a guard:${block(`# pay.py:12\n${code}`)}`,
  `pay.py:12${block(code, "suggestion")}`,
  `pay.py:12:${block(`-total = net\n+${code}`, "")}`,
  `pay.py:12:${block(`${code}  # <-- here`)}`,
  `pay.py:12 crashes on an empty cart:${block("charge([])")}`,
  `pay.py:12 is slow:${block("time pay", "bash")}`,
  "`pay.py:12`: `add_tax()`",
  "`pay.py:12`: `if not cart: return` is what it lacks",
  `Use \`${code}\` at pay.py:12.`,
  `In pay.py:12, the check \`${code}\` is missing.`,
  `Ersetze in \`pay.py:12\` die Zeile durch:${block(code)}`,
  `Vorschlag:\n\n\`pay.py:12\`${block(code)}`,
  `Vorschlag:\n- \`pay.py:12\`: \`${code}\``,
  `Korrigiert:${block(`# pay.py:12\n${code}`)}`,
  `pay.py:12 blows up given:${block("charge([])")}`,
  `There is no \`${code}\` at pay.py:12.`,
  `pay.py:12: \`${code}\` should be added`,
])("%j offers no quote", (text) => {
  expect(quotes(text)).toEqual([""]);
});

test("a block after two citations is the quote of neither", () => {
  expect(quotes(`Both pay.py:12 and tax.py:3 do this:${block(code)}`)).toEqual(["", ""]);
});

test("Windows line ends, a BOM and a fence around everything change nothing", () => {
  for (const text of offers) {
    expect(findCitations(`\uFEFF${text.replaceAll("\n", "\r\n")}`)).toEqual(findCitations(text));
    expect(findCitations(`\`\`\`\`markdown\n${text}\n\`\`\`\``)).toEqual(findCitations(text));
  }
});

const list = [{ path: "pay.py", lines: 12 }];
const location = { absolute_file_path: "pay.py", line_range: { start: 12, end: 12 } };

test.each([
  JSON.stringify(list),
  JSON.stringify({ citations: list }),
  JSON.stringify({ claims: [{ claim: "It rounds.", citations: list }] }),
  JSON.stringify({ findings: [{ title: "It rounds.", code_location: location }] }),
  JSON.stringify([{ Path: "pay.py", line: "12", quote: null }]),
  JSON.stringify(["pay.py:12"]),
  block(JSON.stringify(list), "json"),
  `// Exported today\n${JSON.stringify(list)}`,
  `Here they are:${block(JSON.stringify(list, null, 2), "json")}`,
])("the JSON %j is one citation", (text) => {
  expect(findCitations(text)).toEqual([{ path: "pay.py", lines: "12", quote: "" }]);
});

test.each([
  ['[{"path": "pay.py", "lines": 12}', /not valid/],
  ["[{path: 'pay.py'}]", /not valid/],
  ['[{"path": "a.py"}, {"file": "pay.py", "lines": 12}]', /Citation 2 has no "path"/],
  ['[{"path": 7}]', /Citation 1 has a "path"/],
  ['[{"path": "pay.py", "lines": [1, 2]}]', /Citation 1 has "lines"/],
  ['[{"path": "pay.py", "lines": "top"}]', /Citation 1 has "lines"/],
  ['[{"path": "pay.py", "quote": 7}]', /Citation 1 has a "quote"/],
  ["[1, 2]", /Citation 1 is not an object/],
  ['{"citations": 7}', /not a list/],
  ['{"name": "shop"}', /holds no citations/],
])("the JSON %s is refused with the cause", (text, cause) => {
  expect(() => findCitations(text)).toThrow(cause);
});

test("any text gives well-formed citations, or an error that the user can mend", () => {
  const samples = [...forms.map(([text]) => text), ...offers, JSON.stringify(list)];
  const cut = fc.tuple(fc.constantFrom(...samples), fc.nat(40), fc.nat(120));
  const piece = fc.oneof(
    cut.map(([text, from, to]) => text.slice(from, to)),
    fc.string({ unit: "binary", maxLength: 3 }),
  );
  const property = fc.property(fc.array(piece), (pieces) => {
    try {
      return findCitations(pieces.join("")).every(({ path, lines }) => path && /^\d/.test(lines));
    } catch (error) {
      return error instanceof TribunalError;
    }
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test.each(["[", "(", "[a](", "`", "a/", "【F:"])(
  "a citation is found after thousands of %s",
  (unit) => {
    expect(places(`So ${unit.repeat(20_000)} and pay.py:12`)).toBe("pay.py:12");
  },
);

test("a citation is found at the end of one 5 MB line", () => {
  expect(places(`${"somewhat-long(words) ".repeat(250_000)}pay.py:12`)).toBe("pay.py:12");
});
