import { expect, test } from "vitest";
import { verifyCitations } from "../../../src/evidence/citations/verify.ts";
import { MASK } from "../../../src/evidence/secrets/mask.ts";
import { CheckedCitation } from "../../../src/ledger/citation.ts";
import { checkOne, memorySource } from "../../support/memory-source.js";
import { keys, privateKeyLines } from "../../support/secrets.js";

const steps = (count) => Array.from({ length: count }, (_, at) => `step(${at + 1});`);
const cart = `${steps(30).join("\n")}\n`;
const shop = (extras) =>
  memorySource(
    {
      "src/cart.js": cart,
      "src/my café.js": cart,
      "src/re\u0301sume\u0301.js": cart,
      "AGENTS.md": cart,
      "api/index.js": "serve(api);\nshared(code);\nboth(here);\n",
      "web/index.js": "serve(web);\nshared(code);\n\nboth(here);\n",
      "logo.png": { kind: "unreadable", why: "it is binary" },
      "link.txt": { kind: "out-of-bounds" },
      "old.js": { kind: "deleted" },
    },
    extras,
  );

test("an exact quote comes back with the file's own lines around it", async () => {
  const checked = await checkOne(shop(), "src/cart.js", "12-13", "  step(12);");
  expect(CheckedCitation.parse(checked)).toEqual({
    path: "src/cart.js",
    lines: "12-13",
    status: "exact",
    quote: "  step(12);",
    excerpt: { firstLine: 9, lines: steps(16).slice(8) },
  });
});

test("a quote may run past the cited line, and the excerpt holds all of it", async () => {
  const checked = await checkOne(shop(), "src/cart.js", "1", steps(8).join("\n"));
  expect(checked).toMatchObject({ status: "exact", excerpt: { lines: steps(11) } });
});

test.each(["6", "900", "", "somewhere"])("a true quote cited at %j has moved", async (lines) => {
  expect(await checkOne(shop(), "src/cart.js", lines, "step(12);\nstep(13);")).toMatchObject({
    status: "moved",
    lines: "12-13",
    cited: { path: "src/cart.js", lines },
  });
});

test.each([
  ["3", "1"],
  ["8", "10"],
  ["16", "20"],
  ["4-8", "10"],
])("of several matches, the nearest to %s is at %s", async (cited, lines) => {
  const text = steps(20).map((line, at) => ([0, 9, 19].includes(at) ? "again();" : line));
  const source = memorySource({ "a.js": text.join("\n") });
  expect((await checkOne(source, "a.js", cited, "again();")).lines).toBe(lines);
});

test.each([
  ["10–14", "10-14"],
  ["L10-L14", "10-14"],
  ["lines 10 to 14", "10-14"],
  ["14-10", "10-14"],
  ["12:5", "12"],
  ["L12C5", "12"],
  ["~12", "12"],
  ["2, 11-12, 20", "2,11-12,20"],
  ["1-9999", "12"],
])("the lines %s are exact, as %s", async (cited, lines) => {
  const checked = await checkOne(shop(), "src/cart.js", cited, "step(12);");
  expect(checked).toMatchObject({ status: "exact", lines });
});

test.each([
  ["cart.js", "src/cart.js"],
  ["./src/cart.js", "src/cart.js"],
  ["b/src/cart.js", "src/cart.js"],
  ["src/cart.js:1", "src/cart.js"],
  [".../cart.js", "src/cart.js"],
  ["src\\cart.js", "src/cart.js"],
  ["web/../src/cart.js", "src/cart.js"],
  ["/home/ada/shop/src/cart.js", "src/cart.js"],
  ["file:///home/ada/shop/src/my%20caf%C3%A9.js", "src/my café.js"],
  ["/c:/My%20Shop/src/cart.js", "src/cart.js"],
  ["C:\\My Shop\\src\\cart.js", "src/cart.js"],
  ["my cafe\u0301.js", "src/my café.js"],
  ["résumé.js", "src/re\u0301sume\u0301.js"],
  ["AGENTS.md.txt", "AGENTS.md"],
])("the path %s is %s", async (cited, path) => {
  const roots = ["/home/ada/shop", "C:\\My Shop"];
  const source = shop({ roots, aliases: new Map([["AGENTS.md.txt", "AGENTS.md"]]) });
  expect(await checkOne(source, cited, "1", "step(1);")).toMatchObject({
    status: "exact",
    path,
    cited: { path: cited },
  });
});

test.each([
  "../cart.js",
  "src/../../shop/src/cart.js",
  "..\\cart.js",
  "/src/cart.js",
  "/home/ada/shop-old/src/cart.js",
  "/home/ada/shop/../cart.js",
  "~/cart.js",
  "D:\\src\\cart.js",
])("the path %s is out of bounds, and nothing is opened", async (path) => {
  const source = shop({ leftOut: () => expect.unreachable() });
  expect((await checkOne(source, path, "1", "step(1);")).status).toBe("out-of-bounds");
  expect(source.reads).toEqual([]);
});

test.each([
  ["unquoted", "src/cart.js", "30", ""],
  ["unquoted", "src/cart.js", "", ""],
  ["missing", "src/cart.js", "31", ""],
  ["missing", "src/cart.js", "0", ""],
  ["missing", "src/cart.js", "20-99", ""],
  ["missing", "art.js", "1", "step(1);"],
  ["missing", "src/Cart.js", "1", "step(1);"],
  ["missing", "src", "1", "step(1);"],
  ["missing", "", "1", "step(1);"],
  ["missing", "old.js", "1", "step(1);"],
  ["misquoted", "src/cart.js", "1", "serve(api);"],
  ["misquoted", "index.js", "1", "serve(nothing);"],
  ["ambiguous", "index.js", "1", ""],
  ["ambiguous", "index.js", "2", "shared(code);"],
  ["ambiguous", "index.js", "1", "both(here);"],
  ["unreadable", "logo.png", "1", "step(1);"],
  ["unreadable", "https://example.com/docs/merge.html", "", "MERGE is atomic."],
  ["out-of-bounds", "link.txt", "1", "step(1);"],
])("%s: %s at %j with the quote %j, and a note says why", async (status, path, lines, quote) => {
  expect(await checkOne(shop(), path, lines, quote)).toMatchObject({
    status,
    note: expect.stringMatching(/\w/),
  });
});

test.each([
  ["1", "serve(web);"],
  ["3", "serve(web);"],
  ["4", "both(here);"],
])("between files of one name, line %s and %s decide", async (lines, quote) => {
  expect((await checkOne(shop(), "index.js", lines, quote)).path).toBe("web/index.js");
});

test("a file that was left out is unreadable, with the reason", async () => {
  const leftOut = async (path) => (path === "dist/a.js" ? "it is ignored" : undefined);
  expect(await checkOne(shop({ leftOut }), "/home/ada/shop/dist/a.js", "1")).toMatchObject({
    status: "unreadable",
    note: "It cannot be read, as it is ignored.",
  });
});

test.each(["src/cart.js", "old.js"])(
  "a line that a change removes from %s passes",
  async (path) => {
    const source = shop({ readBefore: async () => "keep();\naudit(user);\n" });
    expect(await checkOne(source, path, "2", "-audit(user);")).toMatchObject({
      status: "exact",
      removed: true,
      excerpt: { lines: ["keep();", "audit(user);"] },
    });
  },
);

test("a misquote shows what the cited lines really say", async () => {
  const { excerpt } = await checkOne(shop(), "src/cart.js", "1", "invented();");
  expect(excerpt).toEqual({ firstLine: 1, lines: steps(4) });
});

test("an excerpt of a huge range says how much it leaves out", async () => {
  const source = memorySource({ "a.js": steps(500).join("\n") });
  const { excerpt } = await checkOne(source, "a.js", "1-500");
  expect(excerpt.lines).toEqual([...steps(60), "[… 440 more lines]"]);
});

test("results keep their order, and each file is read once", async () => {
  const source = shop();
  const paths = ["web/index.js", "src/cart.js", "nowhere.js", "web/index.js", "src/cart.js"];
  const citations = paths.map((path) => ({ path, lines: "1", quote: "" }));

  expect((await verifyCitations(source, citations)).map(({ path }) => path)).toEqual(paths);
  expect(source.reads).toEqual(["web/index.js", "src/cart.js"]);
});

test.each([keys.github, MASK])("a line with a secret verifies, and is masked", async (secret) => {
  const source = memorySource({ "a.js": `login("${keys.github}");` });
  const masked = expect.stringMatching(/^login\("\[?masked.secret.*"\);$/);
  expect(await checkOne(source, "a.js", "1", `login("${secret}");`)).toMatchObject({
    status: "exact",
    quote: masked,
    excerpt: { lines: [masked] },
  });
});

test.each([
  ["db.yml", "password: swordfish", "exact"],
  ["db.yml", "password: <%= fetch %>", "misquoted"],
  ["db.js", "password: k9Xw2mQz7", "exact"],
  ["db.js", "password: fromVault", "misquoted"],
])("a stored run's mask, against %s with %j, is %s", async (path, line, status) => {
  const source = memorySource({ [path]: line });
  const checked = await checkOne(source, path, "1", "password: masked_secret_0a1b2c3d");
  expect(checked.status).toBe(status);
  expect(JSON.stringify(checked)).not.toMatch(/swordfish|k9Xw/);
});

test("another secret than the file's is a misquote", async () => {
  const source = memorySource({ "a.js": `login("${keys.github}");` });
  expect((await checkOne(source, "a.js", "1", `login("${keys.npm}");`)).status).toBe("misquoted");
});

test("a line from the middle of a private key is masked in quote and excerpt", async () => {
  const source = memorySource({ "key.txt": privateKeyLines.join("\n") });
  const checked = await checkOne(source, "key.txt", "4", privateKeyLines[3]);

  expect(checked.status).toBe("exact");
  expect(JSON.stringify(checked)).not.toMatch(/[a-z\d]{20}/i);
});
