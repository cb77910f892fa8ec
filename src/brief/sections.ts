import MarkdownIt from "markdown-it";
import { tidy } from "./brief.ts";
import { type Field, fieldNamed } from "./headings.ts";

export interface Section {
  /** None for text under an unknown heading, or before the first one. */
  field?: Field;
  /** The heading as it was typed. */
  heading: string;
  body: string;
}

interface Heading {
  text: string;
  level: number;
  /** Its first line, and the one after its last. */
  from: number;
  to: number;
  /** What follows a label on its line. */
  rest?: string;
}

/** Lines that stand for headings rank below the six real levels. */
const LINE_LEVEL = 7;
const HEADING_LINE = /^(?:(\*\*|__)(?<bold>[^*_]+)\1:?|#{1,6}(?<tight>\p{L}.*))\s*$/u;
const NUMBERED_HEADING = /^(?:Question \d+\b|Q\d+(?:$|\W.*\?))/i;
const LABEL =
  /^(?:\*\*|__)?(?<label>\p{L}[\p{L} ()-]{0,40})(?:\*\*|__)?:(?:\*\*|__)?(?<rest>\s.*)?$/u;

// Only blocks matter here: the text within them is kept as it was typed.
export const markdown = new MarkdownIt().disable("inline");
const withHtml = new MarkdownIt({ html: true }).disable("inline");

/** Splits Markdown at the headings that a brief knows. Comments are dropped. */
export function splitSections(source: string): Section[] {
  const text = mendSpaces(dropComments(source));
  const lines = text.split("\n");

  let open: (Heading & { field?: Field }) | undefined;
  const starts: (Heading & { field?: Field })[] = [{ text: "", level: 0, from: 0, to: 0 }];
  for (const heading of findHeadings(text, lines)) {
    // A numbered question keeps its heading, since that is its number.
    const isNumbered = NUMBERED_HEADING.test(heading.text);
    const field = isNumbered ? "question" : fieldNamed(heading.text);
    const closes = open?.field && heading.level <= open.level;
    if (isNumbered ? open?.field && !closes : !field && !closes) continue;
    open = { ...heading, field, ...(isNumbered && { to: heading.from }) };
    starts.push(open);
  }

  return starts.map(({ field, from, to, rest }, index) => {
    const body = lines.slice(to, starts[index + 1]?.from).join("\n");
    return {
      field,
      heading: lines.slice(from, to).join("\n"),
      body: tidy(dropClosingRule(rest ? `${rest.trim()}\n${body}` : body)),
    };
  });
}

function findHeadings(text: string, lines: string[]): Heading[] {
  const tokens = markdown.parse(text, {});
  const found = tokens.flatMap(({ type, level, tag, map }, index): Heading[] => {
    if (type !== "heading_open" || level > 0 || !map) return [];
    // An underline makes a heading of the whole paragraph, but only its last line is meant.
    const words = (tokens[index + 1]?.content ?? "").split("\n");
    const from = map[0] + words.length - 1;
    return [{ text: words.at(-1) ?? "", level: Number(tag[1]), from, to: map[1] }];
  });

  const taken = linesOf(tokens, ["fence", "code_block", "heading_open"]);
  const matching = (pattern: RegExp) =>
    lines.flatMap((line, from): Heading[] => {
      const groups = taken.has(from) ? undefined : pattern.exec(line)?.groups;
      if (!groups) return [];
      const text = groups.bold ?? groups.tight ?? groups.label ?? "";
      if (!groups.bold && !fieldNamed(text)) return [];
      taken.add(from);
      return [{ text, level: LINE_LEVEL, from, to: from + 1, rest: groups.rest }];
    });

  // In a file with real headings, "Decision: we chose X" is a sentence of its section.
  const hasRealHeadings = found.some(({ text }) => fieldNamed(text));
  const all = [...found, ...matching(HEADING_LINE), ...(hasRealHeadings ? [] : matching(LABEL))];
  return all.sort((a, b) => a.from - b.from);
}

function dropComments(text: string): string {
  if (!text.includes("<!--")) return text;
  const code = linesOf(withHtml.parse(text, {}), ["fence", "code_block"]);
  const runs: { isCode: boolean; text: string }[] = [];
  for (const [index, line] of text.split("\n").entries()) {
    const last = runs.at(-1);
    if (last?.isCode === code.has(index)) last.text += `${line}\n`;
    else runs.push({ isCode: code.has(index), text: `${line}\n` });
  }
  const codeOrComment = /`[^`\n]+`|^<!--(?:(?!-->).)*-->[ \t]*\n| ?<!--.*?(?:-->|(?!.))/gms;
  const drop = (found: string) => (found.trimEnd().endsWith("-->") ? "" : found);
  return runs
    .map((run) => (run.isCode ? run.text : run.text.replace(codeOrComment, drop)))
    .join("");
}

/** Text pasted from a page has no-break spaces where Markdown needs plain ones. */
function mendSpaces(text: string): string {
  if (!text.includes("\u00a0")) return text;
  const code = linesOf(markdown.parse(text, {}), ["fence", "code_block"]);
  return text
    .split("\n")
    .map((line, index) => (code.has(index) ? line : line.replaceAll("\u00a0", " ")))
    .join("\n");
}

/** A rule between two sections belongs to neither. */
function dropClosingRule(body: string): string {
  return body.trimEnd().replace(/(?:^|\n\n)(?:-{3,}|\*{3,}|_{3,})$/, "");
}

function linesOf(tokens: ReturnType<typeof markdown.parse>, types: string[]): Set<number> {
  const lines = new Set<number>();
  for (const { type, map } of tokens) {
    if (!map || !types.includes(type)) continue;
    for (let line = map[0]; line < map[1]; line++) lines.add(line);
  }
  return lines;
}
