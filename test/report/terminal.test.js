import { stripVTControlCharacters } from "node:util";
import fc from "fast-check";
import stringWidth from "string-width";
import { expect, test } from "vitest";
import { render } from "../../dist/index.js";
import { renderTerminal } from "../../dist/report/terminal.js";
import { wrap } from "../../dist/report/terminal-style.js";
import { differing } from "../support/panel.js";
import { hostileVerdict, panelVerdict, traps } from "./support/verdicts.js";
import { viewSaying } from "./support/views.js";

const tooWide = (text, columns) => text.split("\n").filter((line) => stringWidth(line) > columns);

test("a verdict fits 80 columns, and colour changes nothing but colour", async () => {
  for (const verdict of [await panelVerdict(differing), await hostileVerdict()]) {
    const plain = await render(verdict, "terminal", { columns: 80, colour: false });
    const coloured = await render(verdict, "terminal", { columns: 80, colour: true });
    expect(tooWide(plain, 80)).toEqual([]);
    expect(tooWide(coloured, 80)).toEqual([]);
    expect(coloured).not.toBe(plain);
    expect(stripVTControlCharacters(coloured)).toBe(plain);
  }
});

test("every block fits its screen, whatever its words", () => {
  const pieces = [
    ...traps,
    "x".repeat(90),
    "漢字".repeat(25),
    "👩‍🔬",
    "e\u0301",
    "\t",
    "\n",
    " ",
    "::",
  ];
  const words = fc.array(fc.constantFrom(...pieces), { maxLength: 4 }).map((all) => all.join(""));
  fc.assert(
    fc.property(words, fc.constantFrom(40, 80), fc.boolean(), (text, columns, colour) => {
      expect(tooWide(renderTerminal(viewSaying(text), { columns, colour }), columns)).toEqual([]);
    }),
    { seed: 6, numRuns: 40 },
  );
});

test("wrapping keeps every character, and breaks between words where it can", () => {
  expect(wrap("one two  three four", 14)).toEqual(["one two  three", "four"]);
  expect(wrap(`a${" ".repeat(5000)}b`, 10)).toEqual(["a", "b"]);
  expect(wrap("  漢字漢字漢 👩‍🔬👩‍🔬", 7)).toEqual(["  漢字", "  漢字", "  漢", "  👩‍🔬👩‍🔬"]);
  expect(wrap("é".repeat(5000), 80).join("")).toBe("é".repeat(5000));
});
