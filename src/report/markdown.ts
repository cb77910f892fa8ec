import { type CheckedCitation, hasFailed } from "../ledger/citation.ts";
import { markOf, openingOf } from "./blocks.ts";
import { citedLines, findingOf, placeOf } from "./citation-text.ts";
import { inert, oneLine, withoutWorkflowCommands } from "./inert.ts";
import { count } from "./phrases.ts";
import type { Block, ClaimBlock, Span, View } from "./view.ts";

export function renderMarkdown(view: View): string {
  const { title, question, headline, basis, warnings, sections, next = [] } = view;
  return document([
    `# ${inline(headline)}`,
    paragraph(basis),
    ...warnings.map((warning) => `**Note:** ${inline(warning)}`),
    question && `**${inline(title)}:** ${paragraph(question)}`,
    ...openingOf(view).map(write),
    ...next.map(([why, command]) => `${inline(why)}: ${codeSpan(command)}`),
    ...sections.flatMap((section) => [`## ${inline(section.title)}`, ...section.blocks.map(write)]),
  ]);
}

export function renderMarkdownPage(title: string, blocks: readonly Block[]): string {
  return document([`# ${inline(title)}`, ...blocks.map(write)]);
}

const document = (parts: string[]) =>
  `${withoutWorkflowCommands(parts.filter(Boolean).join("\n\n"))}\n`;

function write(block: Block): string {
  switch (block.kind) {
    case "text":
      return paragraph(block.text);
    case "prose":
      return stressed(block.spans);
    case "outline":
      return block.items
        .map((item, index) => {
          const mark = markOf(block.start, index);
          const indented = `\n${" ".repeat(mark.length)}`;
          return (
            mark +
            item
              .map(write)
              .join("\n\n")
              .replace(/\n(?=.)/g, indented)
          );
        })
        .join("\n");
    case "heading":
      return `### ${inline(block.text)}`;
    case "quote":
      return quoted(paragraph(block.text) + (block.by ? `\n\n— ${inline(block.by)}` : ""));
    case "list":
      return block.items
        .map((item, index) => `${block.ordered ? `${index + 1}.` : "-"} ${inline(item)}`)
        .join("\n");
    case "facts":
      return block.rows
        .map(([label, value]) => `- **${inline(label)}:** ${inline(value)}`)
        .join("\n");
    case "table":
      return [
        row(block.columns),
        `|${" --- |".repeat(block.columns.length)}`,
        ...block.rows.map(row),
      ].join("\n");
    case "code":
      return fenced(block.text, block.language);
    case "citation":
      return citation(block.citation);
    case "timeline":
      return block.entries
        .flatMap(({ when, blocks }) => [`### ${inline(when)}`, ...blocks.map(write)])
        .join("\n\n");
    case "claim":
      return claim(block);
  }
}

function claim({ id, heading = [], text, notes = [], command, byline, blocks }: ClaimBlock) {
  const [head, ...said] =
    heading.length > 0
      ? [`**${inline(id)}** · ${inline(heading.join(" · "))}`, inline(text)]
      : [`**${inline(id)}.** ${inline(text)}`];
  const details = [
    ...said,
    ...notes.map(inline),
    command && codeSpan(command),
    inline(byline.join(" · ")),
    ...blocks.map(write),
  ].filter(Boolean);
  return details.length > 0 ? `${head}\n\n${quoted(details.join("\n\n"))}` : head;
}

function citation(checked: CheckedCitation): string {
  const { lines, more } = citedLines(checked);
  const code = lines.map(({ number, text }) => `${number} | ${text}`.trimEnd());
  if (more > 0) code.push(`… ${count(more, "more line")}`);
  return [
    `${codeSpan(placeOf(checked))} (${inline(findingOf(checked))})`,
    hasFailed(checked) && checked.quote.trim() && `Quoted: ${codeSpan(checked.quote)}`,
    code.length > 0 && fenced(code.join("\n")),
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** Keeps `code spans`, and escapes all else that Markdown or GitHub would act on. */
function escaped(line: string, { inCell = false } = {}): string {
  const pieces = line.split(/((?<!`)`[^`|]+`(?!`))/).map((piece, index) => {
    if (index % 2 === 1 && !(inCell && piece.includes("\\"))) return piece;
    return piece.replace(/[\\`*_[\]<>|~&$]|:(?=\/\/)|(?<=www)\./gi, "\\$&");
  });
  return pieces.join("").replace(/^(\d+)(?=[.)])|^(?=[#+=:-])/, "$&\\");
}

export const inline = (text: string) => escaped(oneLine(text));

const paragraph = (text: string) =>
  inert(text)
    .trim()
    .split(/\n\s*\n/)
    .map((lines) =>
      lines
        .split("\n")
        .map((line) => escaped(line.trim()))
        .join("  \n"),
    )
    .join("\n\n");

/** A backtick is escaped unless its pair is in the same span, so no code span can cross one's edge. */
function stressed(spans: readonly Span[]): string {
  const written = spans.map(({ text, stress }) => {
    const mark = { strong: "**", em: "*", none: "" }[stress ?? "none"];
    const lines = inert(text).split("\n");
    return mark + lines.map((line) => escaped(line)).join("  \n") + mark;
  });
  return written.join("");
}

const row = (cells: readonly string[]) =>
  `| ${cells.map((cell) => escaped(oneLine(cell), { inCell: true })).join(" | ")} |`;

const quoted = (text: string) => text.replace(/^/gm, "> ").replace(/^> $/gm, ">");

/** One backtick more than the longest run within. */
export function ticksAround(text: string, least: number): string {
  const runs = text.match(/`+/g) ?? [];
  return "`".repeat(runs.reduce((most, run) => Math.max(most, run.length + 1), least));
}

export function codeSpan(text: string): string {
  const ticks = ticksAround(text, 1);
  const space = ticks.length > 1 ? " " : "";
  return `${ticks}${space}${oneLine(text)}${space}${ticks}`;
}

export function fenced(text: string, language = ""): string {
  const ticks = ticksAround(text, 3);
  return `${ticks}${language.replace(/\W/g, "")}\n${inert(text).trimEnd()}\n${ticks}`;
}
