// Does one piece of work in a process of its own, and prints the time and the peak memory.
// Usage: node citation-work.js WORK SIZE PROJECT
import { findCitations } from "../../dist/evidence/citations/find.js";
import { verifyCitations } from "../../dist/evidence/citations/verify.js";
import { workingTree } from "../../dist/evidence/sources/working-tree.js";
import { lineOf, pathOf } from "./citation-project.js";

const [work, size, project] = process.argv.slice(2);

/** One citation for each file. Of ten, one has moved, one is invented and one is a base name. */
function citations() {
  return Array.from({ length: Number(size) }, (_, file) => ({
    path: file % 10 === 0 ? pathOf(file).split("/").at(-1) : pathOf(file),
    lines: file % 10 === 1 ? "30" : "12",
    quote: lineOf(file, file % 10 === 2 ? 999 : 12),
  }));
}

/** Finds citations in a text, and looks in the same text for a quote that nearly fits all over. */
async function onHardText(unit) {
  const text = `So ${unit.repeat(size / unit.length)} a.js:1 reads \`${unit.repeat(12)}other()\``;
  const file = { kind: "text", text: unit.repeat(size / unit.length) };
  const source = { roots: [], paths: ["a.js"], read: async () => file };
  return verifyCitations(source, findCitations(text));
}

const review = () =>
  citations()
    .map(({ path, lines, quote }) => `- \`${path}:${lines}\` reads \`${quote}\`, which rounds.`)
    .join("\n");

const works = {
  list: async () => verifyCitations(await workingTree(project), citations()),
  text: async () => verifyCitations(await workingTree(project), findCitations(review())),
  line: () => onHardText("sum = add(a.b, 1); "),
  brackets: () => onHardText("[("),
};

const start = performance.now();
const checked = await works[work]();
const ms = performance.now() - start;

const misquoted = checked.filter(({ status }) => status === "misquoted").length;
const expected = ["list", "text"].includes(work) ? size / 10 : 1;
if (misquoted !== expected) throw new Error(`${misquoted} misquoted, and not ${expected}`);
console.log(JSON.stringify({ ms, megabytes: process.resourceUsage().maxRSS / 1024 }));
