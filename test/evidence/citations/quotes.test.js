import fc from "fast-check";
import { expect, test } from "vitest";
import { hasPassed } from "../../../src/ledger/citation.ts";
import { checkOne, memorySource } from "../../support/memory-source.js";

const check = (text, quote, lines = "1", extras = {}) =>
  checkOne(memorySource({ "a.js": text }, extras), "a.js", lines, quote);

const total = "function total(items) {\n  const sum = add(items);\n  return sum * 1.2;\n}\n";
const comment = "// The total is rounded\n// before tax is added.\nround(total);\n";

test.each([
  ["indentation", total, "function total(items) {\nconst sum = add(items);"],
  ["runs of white space", "let  a =\t1;", "let a   =\u00a01;"],
  ["joined lines", total, "function total(items) { const sum = add(items);"],
  ["lines joined at brackets", "send(\n  order,\n  user\n);", "send(order, user);"],
  ["lines broken at brackets", "send(order, user);", "send(\n  order,\n  user\n);"],
  ["Windows line ends in the quote", total, total.replaceAll("\n", "\r\n")],
  ["Windows line ends and a BOM in the file", `\uFEFF${total.replaceAll("\n", "\r\n")}`, total],
  ["a joined comment", comment, "// The total is rounded before tax is added."],
  ["a comment without its slashes", comment, "The total is rounded\nbefore tax is added."],
  ["a comment wrapped elsewhere", comment, "// The total\n// is rounded before\n// tax is added."],
  ["a comment quoted from its middle", comment, "is rounded\n// before tax"],
  ["a joined block comment", "/** Rounds the\n * total down.\n */", "Rounds the total down."],
  ["a colon gutter", total, "1: function total(items) {\n2:   const sum = add(items);"],
  ["a bar gutter", total, "> 1 | function total(items) {\n  2 |   const sum = add(items);"],
  ["a tab gutter", total, "     1\tfunction total(items) {"],
  ["an arrow gutter", total, "  1→function total(items) {"],
  ["grep's gutter", total, "a.js:1:function total(items) {"],
  ["diff markers", total, "+function total(items) {\n+  const sum = add(items);"],
  ["a diff with context", total, "@@ -1 +1,2 @@\n function total(items) {\n+  const sum"],
  ["a diff of a list", "steps:\n  - build\n  - test", " steps:\n   - build\n+  - test"],
  ["an ellipsis", total, "function total(items) { ... return sum * 1.2;"],
  ["an ellipsis character", total, "function total(…) {"],
  ["an ellipsis in a comment", total, "function total(items) {\n  // ...\n}"],
  ["an elision with words", total, "function total(items) {\n  # ... die Summe ...\n  return sum"],
  ["an elision after code", total, "function total(items) {  // ...\n  return sum"],
  ["an elision in a block comment", total, "function total(items) {\n /* the sum ... */\n}"],
  ["an ellipsis between gutters", total, "1: function total(items) {\n...\n3:   return sum"],
  ["ellipses at the ends", comment, "...total is rounded..."],
  ["a spread", "merge(...parts, last);", "merge(...parts, last);"],
  ["a range", "for i in 0...count {", "for i in 0...count {"],
  ["an ellipsis right after a word", "send(order, user);", "send(order...);"],
  ["a spread beside an ellipsis", "f(...parts);\ng();\nh(1);", "f(...parts);\n...\nh(1);"],
  ["a line that looks like a gutter", '404: "Not found",', '404: "Not found",'],
  ["a part of a line", "if (x < 10) stop();", "x < 10"],
  ["an inner generic", "let a: Promise<Array<T>>;", "Array<T>"],
  ["a part of a Chinese sentence", "// 总价在加税之前取整", "加税之前"],
])("a quote passes with %s", async (_, text, quote) => {
  expect((await check(text, quote)).status).toBe("exact");
});

test.each([
  ["a shorter number", "if (x < 10) stop();", "x < 1"],
  ["a number without its fraction", "rate = 1.5;", "rate = 1"],
  ["a fraction without its number", "1.5 * rate", "5 * rate"],
  ["another operator", "if (count <= max)", "if (count < max)"],
  ["half an operator at its end", "if (count <= max)", "if (count <"],
  ["half an operator at its start", "if (count !== max)", "== max)"],
  ["the end of a word", "unsafe(input)", "safe(input)"],
  ["the start of a word with an accent", "let café = 1", "let caf"],
  ["another case", total, "function Total(items) {"],
  ["other quotation marks", 'say("hi")', "say('hi')"],
  ["a space taken out of a string", 'name.split(" ")', 'name.split("")'],
  ["a word broken over lines", "notify(user)", "not\nify(user)"],
  ["another sign that looks like a marker", "price\n  + tax * 2", "- tax * 2"],
  ["a sign in place of a negation", "!isValid(user)", "-isValid(user)"],
  ["another number that looks like a gutter", '404: "Not found",', '405: "Not found",'],
  ["a spread that is not there", "merge(first, parts);", "merge(...parts);"],
  ["a Go spread that is not there", "all = append(all, rest)\nsave(all)", "append(all, rest...)"],
  ["a closed range for an open one", "for i in 0..<count {", "for i in 0...count {"],
  ["an open range for a closed one", "(1..last).each do", "(1...last).each do"],
  ["pieces out of order", total, "return sum ... const sum"],
  ["pieces far apart", `open(file);${"\n".repeat(80)}close(file);`, "open(file); ... close(file);"],
  ["a line left out unmarked", total, "function total(items) {\n  return sum * 1.2;"],
  ["an invented removed line", total, " function total(items) {\n-  audit(items);"],
  ["commented code shown as live", "// Later:\n// audit(user);", "// Later:\naudit(user);"],
  ["live code shown as commented", "// Later:\naudit(user);", "// Later:\n// audit(user);"],
  ["a comment joined to code", "save();\n// audit(user);", "save(); audit(user);"],
])("a quote fails with %s", async (_, text, quote) => {
  expect((await check(text, quote)).status).toBe("misquoted");
});

test.each(["", " \n", "}", "});", "4: }", "+}", "...", "} else {", "return;"])(
  "the quote %j tells nothing",
  async (quote) => expect((await check(total, quote, "4")).status).toBe("unquoted"),
);

test("a hunk passes on its new side, and its removed lines are checked where they can be", async () => {
  const readBefore = async () => total.replace("1.2", "1.1");
  const hunk = (old) => `-  return sum * ${old};\n+  return sum * 1.2;`;

  expect((await check(total, hunk("1.1"), "3")).status).toBe("exact");
  expect((await check(total, hunk("1.1"), "3", { readBefore })).status).toBe("exact");
  expect((await check(total, hunk("7.7"), "3", { readBefore })).status).toBe("misquoted");
});

const token = fc.constantFrom(..."sum tax x 1 10 1.5 < <= = + - * ( ) , ; ...rest //".split(" "));
const line = fc.array(token, { maxLength: 6 }).map((tokens) => tokens.join(" "));
const code = fc.array(line, { minLength: 1, maxLength: 5 }).map((lines) => lines.join("\n"));

test("a true quote passes, and with one changed character it never does", async () => {
  const change = fc.constantFrom(..."ax019<>=+-*(;:_é");
  const property = fc.asyncProperty(code, fc.nat(), change, async (body, where, character) => {
    const quote = `begin ${body} finish`;
    const text = `// A file.\n${quote}\n`;
    expect((await check(text, quote, "2")).status).toBe("exact");

    const at = where % quote.length;
    // White space that turns into a sign at the start of a line is a diff marker.
    fc.pre(quote[at] !== character && /\S/.test(quote[at]));
    const changed = quote.slice(0, at) + character + quote.slice(at + 1);
    expect(hasPassed(await check(text, changed, "2"))).toBe(false);
  });
  await fc.assert(property, { seed: 1, numRuns: 1500 });
});

test("any text, lines and quote give a status", async () => {
  const text = fc.oneof(code, fc.string({ unit: "binary" }));
  const property = fc.asyncProperty(text, text, fc.string(), async (file, quote, lines) => {
    expect((await check(file, quote, lines)).status).toMatch(/^(exact|moved|unquoted|mis)/);
  });
  await fc.assert(property, { seed: 2, numRuns: 500 });
});

test("a quote is found in one 5 MB line, and shown in a short excerpt", async () => {
  const filler = "a=(b+c);".repeat(320_000);
  const { status, excerpt } = await check(`${filler}launch(rocket);${filler}`, "launch(rocket)");

  expect(status).toBe("exact");
  expect(excerpt.lines).toEqual([expect.stringMatching(/^\[…\] .{80}launch.{314} \[…\]$/)]);
});

test("a quote that nearly fits at each of thousands of brackets fails", async () => {
  const quote = `${"(".repeat(5000)}ab)`;
  expect((await check("(".repeat(200_000), quote)).status).toBe("misquoted");
});

test.each([
  ["a changed line", "const sum = add(items);\nreturn sum * 1.25;", "3 differs: return sum * 1.2;"],
  ["an added remark", "const sum = add(items); // 2nd call", "2 differs: const sum = add(items);"],
  ["a skipped line", "function total(items) {\nreturn sum * 1.2;", "2 differs: const sum"],
])("a near miss by %s names the line, wherever it was cited", async (_, quote, words) => {
  const { status, note, nearest } = await check(total + "next();\n".repeat(50), quote, "40");
  expect(status).toBe("misquoted");
  expect(note).toContain(`Line ${words}`);
  expect(nearest.lines).toContain("  const sum = add(items);");
});

test("a quote that is like nothing in the file has no nearest lines", async () => {
  const checked = await check(total, "db.exec(sql + id)");
  expect(checked.note).toBe("The file holds no such code.");
  expect(checked.nearest).toBeUndefined();
});

test("a notebook's cell may be quoted as code or as JSON, but not wrongly", async () => {
  const source = ['rows = load("a\\n.csv")\n', "if rows:\n", '\tprint("é")'];
  const code = source.join("");
  const cells = (source, indent) => JSON.stringify({ cells: [{ source }] }, null, indent);
  const status = async (path, text, quote, lines) =>
    (await checkOne(memorySource({ [path]: text }), path, lines, quote)).status;

  expect(await status("a.ipynb", cells(source, 1), code, "5")).toBe("exact");
  expect(await status("a.ipynb", cells(source), code, "1")).toBe("exact");
  expect(await status("a.ipynb", cells(code, 1), code, "4")).toBe("exact");
  expect(await status("a.ipynb", cells(source, 1), JSON.stringify(source[0]), "5")).toBe("exact");
  expect(await status("a.ipynb", cells(source, 1), 'load("a.csv")', "5")).toBe("misquoted");
  expect(await status("a.json", cells(source, 1), code, "5")).toBe("misquoted");
});
