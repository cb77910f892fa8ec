/*
 * Whether a text plainly offers some code as a quote, which then fails if the file lacks it. Only
 * the forms named here do. Any other code beside a citation may be a fix or an example, in any
 * language, so it is looked for and never held against the text.
 */

import { fragment, pattern } from "../pattern.ts";
import type { CodeBlock } from "./blocks.ts";
import { findMentions } from "./file-names.ts";
import type { Reference } from "./markup.ts";

const phrase = pattern("i");

/** How much of the prose around a citation is read. */
export const REACH = 400;

const SAYS = fragment`
  (?<!(?:should|could|would|to|that it|so it) )(?:reads|says|states|currently(?: is| has| does)?)`;
const ENDS_IN_SAYS = phrase`\b${SAYS}(?: as follows)?[:*\s]*$`;

/** A line that announces the code of the citation before it. */
const QUOTE_LABEL = phrase`^[\s*_#-]*(?:
  (?:the )?(?:current|existing|original|offending|problematic|vulnerable|relevant|actual)
  (?: code| lines?| implementation)?(?: is)?|
  (?:the code|it) (?:reads|says)|code|snippet|quote|evidence|before|currently
  )[*_]*(?::[*_]*\s*|\s*$)`;

const FIX_LABEL = phrase`^[\s*_#-]*(?:
  (?:suggested|proposed|recommended) (?:fix|change|patch)(?:e?s)?|
  fix|fixes|solution|suggestions?|after
  )[*_]*(?::|\s*$)`;

/** A heading or a bold line of one or two words, as a fix has in any language. */
const SHORT_LABEL = /^(?:#+ |\*\*)\p{L}+(?: \p{L}+)?\**\s*$/u;

/** All that stands before a citation that opens its line, if it does no more than give a place. */
const OPENING = phrase`^[\s\d.)#*_+-]*
  (?:(?:in|at|see|file|where|location|the (?:bug|problem|issue) is (?:in|at|on))[:*_ ]+)?[\x60*_]*$`;
const CLOSING = /^[\s`*_)\]:]{0,9}$/;

const CODE_SPAN = fragment`
  \x60(?:\x60 ?)?(?<code>(?<=\x60\x60 ?).+?(?= ?\x60\x60)|[^\x60]+) ?\x60+`;
const CLOSERS = fragment`^[\x60*_)\]]{0,4}`;
const THE_CODE = "the (?:call|line|statement|expression|condition|check|query|code)";
/** The code is spoken of as wanted, not as there. */
const UNLESS_WANTED = fragment`
  (?![^.;,]{0,30}\b(?:missing|absent|needed|added|belongs|should|must|would|could))`;
const NOT_WANTED = phrase`^${UNLESS_WANTED}`;

/** `a.js:12` reads `…`, or says "…" */
const SAID = phrase`
  ${CLOSERS},? (?:which |currently |still )?${SAYS}:? (?:${CODE_SPAN}|["“](?<words>[^"”]+)["”])`;
/** In `a.js:12`, the call `…` allows */
const NAMED = phrase`${CLOSERS}[,:]? ${THE_CODE} ${CODE_SPAN}${UNLESS_WANTED}`;
/** The call `…` at `a.js:12` allows */
const NAMED_FIRST = phrase`(?:^\W*|[.:] )${THE_CODE} ${CODE_SPAN} (?:\(|(?:at|in|on) )[\x60*]{0,3}$`;
/** `a.js:12` has `…` */
const CONTAINED = phrase`${CLOSERS} (?:has|contains|shows|does):? ${CODE_SPAN}`;
/** `a.js:12`: `…`, and no more. */
const SET_BESIDE = phrase`${CLOSERS}(?:(?::\**| [-–—]|—) ?| \(| )${CODE_SPAN}\)?\.?\s*$`;

const OUTPUT_LANGUAGE =
  /^(?:console|output|log|diff|patch|suggestion|mermaid|(?:sh|bash|shell)\b)/i;
const ANNOTATION = phrase`(?:\/\/|#|\/\*|--) ?(?:
  <-|←|❌|✅|(?:fix|fixed|before|after|suggested|should be|instead|add|added|new|bad|good)
  (?::| this\b|$))`;

export const isFixLabel = (line: string) => FIX_LABEL.test(line.slice(0, REACH));

/** Whether the prose before a block is no more than a label such as "Current code:". */
export function isQuoteLabel(line: string): boolean {
  return QUOTE_LABEL.exec(line.slice(0, REACH))?.[0] === line;
}

/** Whether a line announces something, in words that code does not know. It could be a fix. */
export function isOtherLabel(line: string, followsFinding: boolean): boolean {
  const announces = /[:：][*_\s]{0,9}$/.test(line) || (followsFinding && SHORT_LABEL.test(line));
  return announces && !isQuoteLabel(line);
}

export const endsInSays = (paragraph: string) => ENDS_IN_SAYS.test(paragraph);

export const endsLine = (line: string, { end }: Reference) => CLOSING.test(line.slice(end));

/** Whether a line gives a place and says nothing of it, so that code after it is what stands there. */
export function isPlaceAlone(line: string, reference: Reference): boolean {
  return opensLine(line, reference) && endsLine(line, reference);
}

const opensLine = (line: string, { start }: Reference) =>
  start < REACH && OPENING.test(line.slice(0, start));

/** The quote that stands in the same line as a citation. */
export function quoteBeside(line: string, reference: Reference, mayBeFix: boolean) {
  const { before, after } = around(line, reference);
  const said = SAID.exec(after)?.groups;
  if (said) return said.code ?? said.words;

  const setBeside = mayBeFix ? null : SET_BESIDE.exec(after);
  const offered =
    (opensLine(line, reference) && (CONTAINED.exec(after) ?? setBeside)) ||
    NAMED.exec(after) ||
    (NOT_WANTED.test(after) && NAMED_FIRST.exec(before));
  const code = offered ? offered.groups?.code : undefined;
  return code && isStatement(code) ? code : undefined;
}

/** The inline code of a citation's sentence, the nearest after it first. */
export function spansBeside(line: string, reference: Reference): string[] {
  const { before, after } = around(line, reference);
  // Split at backticks, code is at the odd places. The last part is prose, or code that is cut.
  const spansOf = (parts: string[]) => {
    const stop = parts.findIndex((part, at) => at % 2 === 0 && /[.!?] /.test(part));
    return parts.slice(0, stop).filter((part, at) => at % 2 === 1 && isStatement(part));
  };
  const [opened, closed] = [before.replace(/`$/, ""), after.replace(/^[^`\s]*`/, "")];
  return [
    ...spansOf(closed.split("`", 7)),
    ...spansOf(opened.split("`").slice(-7).reverse()),
  ].slice(0, 3);
}

const around = (line: string, { start, end }: Reference) => ({
  before: line.slice(Math.max(0, start - REACH), start),
  after: line.slice(end, end + REACH),
});

/** The code of a line such as: Quote: `total += tax` */
export function labelledQuote(line: string): string | undefined {
  const label = QUOTE_LABEL.exec(line.slice(0, REACH))?.[0];
  const code = label && /^`([^`]+)`\.?\s*$/.exec(line.slice(label.length))?.[1];
  return code && isStatement(code) ? code : undefined;
}

/** A diff, a terminal's output, or code with remarks written into it, is not the file's text. */
export function mayBeQuote({ info, lines }: CodeBlock, path: string): boolean {
  const language = OUTPUT_LANGUAGE.exec(info)?.[0];
  if (language && !(/sh/i.test(language) && /sh$|(?:^|\/)[^.]+$/.test(path))) return false;

  const has = (start: RegExp) => lines.some((line) => start.test(line));
  return !(has(/^\+/) && has(/^-/)) && !has(/^(?:\$|>>>) /) && !has(ANNOTATION);
}

/** More than a name: `total()` and `cart.py:12` refer to code, and do not quote it. */
function isStatement(code: string): boolean {
  const [file] = findMentions(code);
  return /[\s=;]|\([^)]/.test(code.trim()) && file?.start !== 0;
}
