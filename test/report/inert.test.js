import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { narrator } from "../../dist/cli/live/lines.js";
import { render } from "../../dist/index.js";
import { formats } from "../../dist/report/formats.js";
import { renderMarkdown } from "../../dist/report/markdown.js";
import { hostileVerdict, traps } from "./support/verdicts.js";
import { viewSaying } from "./support/views.js";

const CONTROL = /[^\P{Cc}\n\t]|[\u202a-\u202e]/u;
const WORKFLOW_COMMAND = /^\s*::|##(vso)?\[/m;

test("no format passes on an escape code or a workflow command, and none hides the words", async () => {
  const narrate = narrator();
  const outputs = { progress: "" };
  const verdict = await hostileVerdict({
    onEvent: (event) => (outputs.progress += narrate(event)),
  });
  for (const format of formats) outputs[format] = await render(verdict, format);

  for (const [name, output] of Object.entries(outputs)) {
    expect(output, name).not.toMatch(CONTROL);
    expect(output, name).not.toMatch(WORKFLOW_COMMAND);
    expect(output, name).toContain("alert(1)");
  }
  expect(JSON.parse(outputs.json)).toEqual(verdict);
});

test("the HTML report has no element, attribute or link that it did not write itself", async () => {
  const html = await render(await hostileVerdict(), "html");
  const tags = html.match(/<[^>]*>/g).map((tag) => tag.replace(/"[^"]*"/g, '""'));
  expect(tags.filter((tag) => /^<(script|img|b)\b|\s(on\w+|src)=/.test(tag))).toEqual([]);
  expect(html.match(/<\/(style|title)>/g)).toHaveLength(2);
  expect(html.match(/<a [^>]*>/g).filter((tag) => !tag.includes('href="#'))).toEqual([]);
});

const markdown = new MarkdownIt({ html: true, linkify: true });
markdown.validateLink = () => true;
markdown.linkify.set({ fuzzyLink: false });

/** The elements that a Markdown text makes, without the paragraphs and code that words may hold. */
function skeletonOf(text) {
  return markdown
    .parse(text, {})
    .flatMap((token) => token.children ?? token)
    .map(({ type }) => type)
    .filter((type) => !/^(text|paragraph_\w+|code_inline|hardbreak)$/.test(type));
}

test("no words change the structure of the Markdown report", () => {
  const marks = [..."\\`|*_#>-+=~[]()<!&:\n\t ", "1.", "---", "```", "    ", "\n\n", "[a]: b"];
  const words = fc
    .array(fc.constantFrom(...traps, ...marks, ...marks, "a"), { maxLength: 8 })
    .map((pieces) => pieces.join(""))
    .filter((text) => text.trim());
  const plain = skeletonOf(renderMarkdown(viewSaying("words")));
  fc.assert(
    fc.property(words, (text) => {
      const report = renderMarkdown(viewSaying(text));
      expect(skeletonOf(report)).toEqual(plain);
      expect(report).not.toMatch(WORKFLOW_COMMAND);
    }),
    { seed: 6, numRuns: 200 },
  );
});

test("a bar in a table's cell stays in that cell", () => {
  const html = markdown.render(renderMarkdown(viewSaying("`a || b` | c")));
  expect(html).toContain("<td>`a || b` | c</td>\n<td>`a || b` | c</td>");
});
