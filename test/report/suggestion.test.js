import { createPatch } from "diff";
import fc from "fast-check";
import { expect, test } from "vitest";
import { suggestionOf } from "../../src/report/suggestion.ts";

const patchOf = (before, after) => createPatch("b/a.js", before, after, "", "", { context: 3 });
const suggested = (...texts) => suggestionOf({ tested: true, patch: patchOf(...texts) });

test("applying a suggestion writes just what the patch writes", () => {
  const file = fc.array(fc.constantFrom("a\n", "b\n", "\tc \n", "\n", "```\n"), { maxLength: 12 });
  let offered = 0;
  const property = fc.property(file, file, (before, after) => {
    const suggestion = suggested(before.join(""), after.join(""));
    if (!suggestion) return;
    offered += 1;
    const { first, last, after: lines } = suggestion;
    const written = lines.map((line) => `${line}\n`);
    expect(before.toSpliced(first - 1, last - first + 1, ...written)).toEqual(after);
  });
  fc.assert(property, { seed: 15, numRuns: 300 });
  expect(offered).toBeGreaterThan(150);
});

const far = "x\n".repeat(9);

test.each([
  ["writes a mask", "key = masked_secret_0123abcd, 1\n", "key = masked_secret_0123abcd, 2\n"],
  ["spans a masked line", "a\nkey = [masked secret]\nb\n", "A\nkey = [masked secret]\nB\n"],
  ["edits two places", `a\n${far}b\n`, `A\n${far}B\n`],
  ["has CRLF line ends", "a\r\n", "b\r\n"],
  ["changes a last line with no line end", "a\nb", "a\nc"],
  ["writes a control character", "a\n", "a\u202e\n"],
  ["leaves one empty line", "a\n", "\n"],
])("a fix that %s is no suggestion", (_, before, after) => {
  expect(suggested(before, after)).toBeUndefined();
});

test("nor is one that is not tested, or that edits two files", () => {
  const patch = patchOf("a\n", "b\n");
  expect(suggestionOf({ tested: true, patch })).toMatchObject({ path: "a.js", after: ["b"] });
  expect(suggestionOf({ tested: false, patch })).toBeUndefined();
  expect(suggestionOf({ tested: true, patch: patch + patch })).toBeUndefined();
});
