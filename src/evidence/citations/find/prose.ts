import type { Citation } from "../../../ledger/citation.ts";
import { formatLines, parseLines } from "../line-ranges.ts";
import { type CodeBlock, LIST_ITEM, splitBlocks } from "./blocks.ts";
import { CURSOR_FENCE } from "./forms.ts";
import {
  isFixLabel,
  isQuoteLabel,
  labelledQuote,
  leadsToQuote,
  mayBeQuote,
  quoteBeside,
  REACH,
} from "./offers.ts";
import { findReferences } from "./references.ts";

/** What a reader has in mind at some point of the text. */
interface Context {
  found: Citation[];
  /** By level, the file that each open heading names. */
  headings: (string | undefined)[];
  /** The file that this section is about: the last one cited, or named on a line of its own. */
  topic?: string;
  /** The last citation, if it stood alone in its paragraph and may still be given a quote. */
  awaiting?: Citation;
  /** Under a label such as "Suggested fix". */
  inFix: boolean;
  paragraph: Paragraph;
}

interface Paragraph {
  /** Its end only. */
  text: string;
  lastLine: string;
  citations: number;
  endsInCitation: boolean;
  isOver: boolean;
  file?: string;
  tableHeader?: string;
}

const COMMENT = /^\s*(?:\/\/|#|--|\/\*|<!--)/;
const PLAIN_TEXT = /^(?:|text|txt|plain\w*|console|output|log|sh|bash|shell|md|markdown)$/i;

export function findInProse(text: string): Citation[] {
  const context: Context = { found: [], headings: [], inFix: false, paragraph: newParagraph() };
  for (const block of splitBlocks(text)) {
    if (block.kind === "code") readCode(context, block);
    else if (block.text.trim()) readLine(context, block.text);
    else context.paragraph.isOver = true;
  }
  return context.found.flatMap(splitList);
}

function newParagraph(): Paragraph {
  return { text: "", lastLine: "", citations: 0, endsInCitation: false, isOver: false };
}

function readLine(context: Context, line: string): void {
  const level = /^ {0,3}(#{1,6}) /.exec(line)?.[1]?.length;
  const isRow = line.trimStart().startsWith("|");
  const tableHeader = isRow ? (openTable(context.paragraph) ?? line) : undefined;
  if (level || isRow || context.paragraph.isOver || LIST_ITEM.test(line)) {
    context.paragraph = { ...newParagraph(), tableHeader };
  }
  if (level) openSection(context, level, line);
  if (isFixLabel(line)) context.inFix = true;

  const { paragraph } = context;
  paragraph.text = `${paragraph.text} ${line}`.slice(-REACH);
  paragraph.lastLine = line;
  paragraph.endsInCitation = false;
  paragraph.isOver = level !== undefined;

  for (const reference of findReferences(line, tableHeader)) {
    const path = reference.path ?? paragraph.file ?? context.topic;
    const endsLine = /^[\s`*_)\]:]{0,9}$/.test(line.slice(reference.end));
    paragraph.file = path;
    if (level) context.headings[level] = path;
    if (level || reference.lines || (endsLine && reference.start < 20)) context.topic = path;
    if (!path || !reference.lines) continue;

    const citation = { path, lines: reference.lines, quote: quoteBeside(line, reference) ?? "" };
    context.found.push(citation);
    paragraph.citations += 1;
    paragraph.endsInCitation = endsLine || level !== undefined;
    context.awaiting = paragraph.citations === 1 && !citation.quote ? citation : undefined;
  }

  const quote = labelledQuote(line);
  if (quote && context.awaiting && !context.inFix) context.awaiting.quote ||= quote;
}

function openTable({ isOver, tableHeader }: Paragraph): string | undefined {
  return isOver ? undefined : tableHeader;
}

function openSection(context: Context, level: number, heading: string): void {
  context.headings.length = level;
  context.topic = context.headings.findLast(Boolean);
  context.inFix = false;
  if (!isQuoteLabel(heading)) context.awaiting = undefined;
}

function readCode(context: Context, block: CodeBlock): void {
  const { awaiting, paragraph, inFix, found } = context;
  const labelled = ownCitation(block);
  const isOffered =
    isQuoteLabel(paragraph.lastLine) ||
    (!inFix && paragraph.citations === 1 && leadsToQuote(paragraph.text, paragraph.endsInCitation));

  if (labelled) {
    // A block may carry the place where it is meant to go.
    const isReported = CURSOR_FENCE.test(block.info) || leadsToQuote(paragraph.text, true);
    const isQuote = isReported && !inFix && mayBeQuote(block, labelled.path);
    found.push(isQuote ? labelled : { ...labelled, quote: "" });
  } else if (awaiting && isOffered && mayBeQuote(block, awaiting.path)) {
    awaiting.quote ||= quoteOf(block.lines);
  } else if (PLAIN_TEXT.test(block.info)) {
    // The output of a compiler or of a test cites too.
    for (const { path, lines } of block.lines.flatMap((line) => findReferences(line))) {
      if (path && lines) found.push({ path, lines, quote: "" });
    }
  }
  Object.assign(context, { awaiting: undefined, inFix: false, paragraph: newParagraph() });
}

/** The place that a block gives for itself, after its fence or in a comment on its first line. */
function ownCitation({ info, lines: code }: CodeBlock): Citation | undefined {
  const { first, last, path: file } = CURSOR_FENCE.exec(info)?.groups ?? {};
  if (file) return { path: file, lines: `${first}-${last}`, quote: quoteOf(code) };

  const [top = "", ...rest] = code;
  const comment = COMMENT.exec(top)?.[0];
  const [inFence] = findReferences(info);
  const [inComment] = comment ? findReferences(top) : [];
  const opensComment =
    inComment && /^\s*(?:File: )?$/i.test(top.slice(comment?.length, inComment.start));

  const { path, lines } = (opensComment ? inComment : inFence) ?? {};
  if (!path || !lines) return undefined;
  if (!opensComment) return { path, lines, quote: quoteOf(code) };

  // With several places in one block, or a remark on this one, it is no plain quote.
  const citesMore = rest.some((line) => COMMENT.test(line) && findReferences(line)[0]?.lines);
  return {
    path,
    lines,
    quote: citesMore || !leadsToQuote(top.slice(0, REACH), true) ? "" : quoteOf(rest),
  };
}

function quoteOf(code: readonly string[]): string {
  const omission = /^\s*(?:\/\/|#) ?\.{3} [\w ]{1,60}(?:\.{3})?$/;
  return code
    .map((line) => (omission.test(line) ? "..." : line))
    .join("\n")
    .trimEnd();
}

/** Each place of `12, 40-44` is a citation of its own, unless one quote stands for them all. */
function splitList({ path, lines, quote }: Citation): Citation[] {
  const ranges = parseLines(lines.replaceAll(/[`~]/g, "").replaceAll("through", "to"));
  const places = quote ? [ranges] : ranges.map((range) => [range]);
  return places.map((place) => ({ path, lines: formatLines(place), quote }));
}
