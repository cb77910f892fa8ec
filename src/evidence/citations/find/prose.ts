import { formatLines, parseLines } from "../line-ranges.ts";
import type { FoundCitation } from "../verify-found.ts";
import { type CodeBlock, LIST_ITEM, splitBlocks } from "./blocks.ts";
import { CURSOR_FENCE } from "./forms.ts";
import {
  endsInSays,
  endsLine,
  isFixLabel,
  isOtherLabel,
  isPlaceAlone,
  isQuoteLabel,
  labelledQuote,
  mayBeQuote,
  quoteBeside,
  REACH,
  spansBeside,
} from "./offers.ts";
import { findReferences } from "./references.ts";

/** What a reader has in mind at some point of the text. */
interface Context {
  found: FoundCitation[];
  /** By level, the file that each open heading names. */
  headings: (string | undefined)[];
  /** The file that this section is about: the last one cited, or named on a line of its own. */
  topic?: string;
  /** The last citation, if it stood alone in its paragraph and may still be given a quote. */
  awaiting?: FoundCitation;
  /** Under a label such as "Suggested fix". */
  inFix: boolean;
  /** Under some other label, which may mean the same. */
  mayBeFix: boolean;
  paragraph: Paragraph;
}

interface Paragraph {
  /** Its end only. */
  text: string;
  lastLine: string;
  citations: number;
  /** Its last line gives a place, and says nothing of it. */
  endsInPlace: boolean;
  isOver: boolean;
  file?: string;
  tableHeader?: string;
}

const COMMENT = /^\s*(?:\/\/|#|--|\/\*|<!--)/;
const PLAIN_TEXT = /^(?:|text|txt|plain\w*|console|output|log|sh|bash|shell|md|markdown)$/i;

export function findInProse(text: string): FoundCitation[] {
  const context: Context = {
    found: [],
    headings: [],
    inFix: false,
    mayBeFix: false,
    paragraph: newParagraph(),
  };
  for (const block of splitBlocks(text)) {
    if (block.kind === "code") readCode(context, block);
    else if (block.text.trim()) readLine(context, block.text);
    else context.paragraph.isOver = true;
  }
  return context.found.flatMap(splitList);
}

function newParagraph(): Paragraph {
  return { text: "", lastLine: "", citations: 0, endsInPlace: false, isOver: false };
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
  paragraph.endsInPlace = false;
  paragraph.isOver = level !== undefined;

  const references = findReferences(line, tableHeader);
  for (const reference of references) {
    const path = reference.path ?? paragraph.file ?? context.topic;
    const isTopic = level || reference.lines || (endsLine(line, reference) && reference.start < 20);
    paragraph.file = path;
    if (level) context.headings[level] = path;
    if (isTopic) context.topic = path;
    if (!path || !reference.lines) continue;

    const mayBeFix = context.inFix || context.mayBeFix;
    const quote = quoteBeside(line, reference, mayBeFix) ?? "";
    const spans = quote || context.inFix ? [] : spansBeside(line, reference);
    const citation = { path, lines: reference.lines, quote, ...(spans.length > 0 && { spans }) };
    context.found.push(citation);
    paragraph.citations += 1;
    paragraph.endsInPlace = !mayBeFix && isPlaceAlone(line, reference);
    context.awaiting = paragraph.citations === 1 && !quote ? citation : undefined;
  }
  if (references.length === 0 && isOtherLabel(line, context.found.length > 0)) {
    context.mayBeFix = true;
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
  context.mayBeFix = false;
  if (!isQuoteLabel(heading)) context.awaiting = undefined;
}

function readCode(context: Context, block: CodeBlock): void {
  const { awaiting, paragraph, inFix, found } = context;
  const own = ownCitation(block);
  const isLabelled = isQuoteLabel(paragraph.lastLine);
  const isLedTo =
    paragraph.citations === 1 && (paragraph.endsInPlace || endsInSays(paragraph.text));

  if (own) {
    // A block may carry the place where it is meant to go.
    const { quote, ...place } = own;
    const opensText = found.length === 0 && paragraph.text === "";
    const isPlain = isLabelled || opensText || CURSOR_FENCE.test(block.info);
    const code = isPlain ? { quote } : { block: quote };
    found.push({ ...place, quote: "", ...(!inFix && mayBeQuote(block, own.path) && code) });
  } else if (awaiting && (isLabelled || !inFix) && mayBeQuote(block, awaiting.path)) {
    if (isLabelled || isLedTo) awaiting.quote ||= quoteOf(block.lines);
    else awaiting.block = quoteOf(block.lines);
  }
  const isQuote = own || (awaiting?.quote && (isLabelled || isLedTo));
  if (!isQuote && PLAIN_TEXT.test(block.info)) {
    // The output of a compiler or of a test cites too.
    for (const { path, lines } of block.lines.flatMap((line) => findReferences(line))) {
      if (path && lines) found.push({ path, lines, quote: "" });
    }
  }
  Object.assign(context, {
    awaiting: undefined,
    inFix: false,
    mayBeFix: false,
    paragraph: newParagraph(),
  });
}

/** The place that a block gives for itself, after its fence or in a comment on its first line. */
function ownCitation({ info, lines: code }: CodeBlock): FoundCitation | undefined {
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
    quote: citesMore || !endsLine(top.replace(/\*\/|-->/, ""), inComment) ? "" : quoteOf(rest),
  };
}

const quoteOf = (code: readonly string[]) => code.join("\n").trimEnd();

/** Each place of `12, 40-44` is a citation of its own, unless one quote stands for them all. */
function splitList(citation: FoundCitation): FoundCitation[] {
  const ranges = parseLines(citation.lines.replaceAll(/[`~]/g, "").replaceAll("through", "to"));
  const places = citation.quote || citation.block ? [ranges] : ranges.map((range) => [range]);
  return places.map((place) => ({ ...citation, lines: formatLines(place) }));
}
