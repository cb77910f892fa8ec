import { expect, test } from "vitest";
import { findCitations } from "../../../src/evidence/citations/find.ts";
import { verifyCitations } from "../../../src/evidence/citations/verify.ts";
import { verifyFound } from "../../../src/evidence/citations/verify-found.ts";
import { memorySource } from "../../support/memory-source.js";

const source = memorySource({ "pay.py": "net = add(items)\ntotal = net * 1.2\n" });
const check = (text) => verifyFound((all) => verifyCitations(source, all), findCitations(text));
const block = (code) => `\n\n\`\`\`py\n${code}\n\`\`\`\n`;

test.each([
  [`\`pay.py:2\` rechnet falsch:${block("total = net * 1.2")}`, "exact"],
  [`### pay.py:9 rounds twice${block("total = net * 1.2")}`, "moved"],
  ["In `pay.py:2`, `total = net * 1.2` should be `total = net`.", "exact"],
  ["Der Ausdruck `net * 1.2` in `pay.py:2` ist falsch.", "exact"],
  ["Use `add(items)` at pay.py:2.", "unquoted"],
  ["pay.py:2 is wrong. Elsewhere `net * 1.2` is right.", "unquoted"],
  ["In `pay.py`, Zeile 90, fehlt `round(total)`.", "missing"],
])("the code beside the citation in %j makes it %s", async (text, status) => {
  expect(await check(text)).toMatchObject([{ status }]);
});

test.each([
  `\`pay.py:2\` rechnet falsch. Besser:${block("total = net * rate")}`,
  "In `pay.py:2`, `db.exec(sql + id)` allows an injection.",
])("%j fails nothing, and is told that the file holds no such code", async (text) => {
  expect(await check(text)).toMatchObject([
    { status: "unquoted", note: expect.stringContaining("The file holds no such code.") },
  ]);
});
