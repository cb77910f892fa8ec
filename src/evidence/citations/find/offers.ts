/*
 * Whether a text offers some code as a quote. In doubt it does not: a quote that is passed over
 * leaves a citation unverified, but a fix that is taken for a quote fails an honest one.
 */

import { fragment, pattern } from "../pattern.ts";
import type { CodeBlock } from "./blocks.ts";
import { findMentions } from "./file-names.ts";
import type { Reference } from "./markup.ts";

const phrase = pattern("i");

/** How much of the prose around a citation is read. */
export const REACH = 400;

/** Words with which code is wished for, imagined or run, rather than reported. */
const NOT_THE_FILE = phrase`\b(?:
  fix|fixe[sd]|suggest\w*|recommend\w*|propos\w*|solution|patch|correct|corrected|improved?|
  should|could|would|must|needs?|instead|better|safer|prefer|consider|missing|lacks?|so that|
  replace\w*|change|edit|update|rewrit\w*|refactor\w*|simplif\w*|becomes?|
  add|insert|use|try|wrap|make|move|
  e\.g|examples?|like|such as|roughly|essentially|effectively|pseudo\w*|
  repro\w*|output|prints?|throws|run|running|input|expected|(?:fails?|crashes) (?:with|on|when|for)
  )\b|\b(?:to|with|after|new)\W*$`;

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

const CODE_SPAN = fragment`
  \x60(?:\x60 ?)?(?<code>(?<=\x60\x60 ?).+?(?= ?\x60\x60)|[^\x60]+) ?\x60+`;
const CLOSERS = fragment`^[\x60*_)\]]{0,4}`;
const CLAUSE_END = fragment`(?=\)?\s*(?:$|[.;|]|[-–—→]+>? |should be \x60))`;

/** `a.js:12` reads `…`, or says "…" */
const SAID = phrase`
  ${CLOSERS},? (?:which |currently |still )?${SAYS}:? (?:${CODE_SPAN}|["“](?<words>[^"”]+)["”])`;
/** `a.js:12`: `…`, where the code is not the subject of a sentence that goes on. */
const SET_BESIDE = phrase`${CLOSERS}(?:(?::\**| [-–—|]|—) ?| \(| )${CODE_SPAN}${CLAUSE_END}`;
const CONTAINED = phrase`${CLOSERS} (?:has|contains|is|shows|does):? ${CODE_SPAN}`;
/** `…` at `a.js:12` */
const PLACED = /(?:^|[\s(])`(?<code>[^`]+)` (?:\(|(?:at|in|on) )[`*]{0,3}$/;

const OUTPUT_LANGUAGE =
  /^(?:console|output|log|diff|patch|suggestion|mermaid|(?:sh|bash|shell)\b)/i;
const ANNOTATION = phrase`(?:\/\/|#|\/\*|--) ?(?:
  <-|←|❌|✅|(?:fix|fixed|before|after|suggested|should be|instead|add|added|new|bad|good)
  (?::| this\b|$))`;

export const isFixLabel = (line: string) => FIX_LABEL.test(line.slice(0, REACH));

/** The quote that stands in the same line as a citation. */
export function quoteBeside(line: string, { start, end }: Reference): string | undefined {
  const after = line.slice(end, end + REACH);
  const before = line.slice(Math.max(0, start - REACH), start);

  const said = SAID.exec(after)?.groups;
  if (said) return said.code ?? said.words;

  const beside = SET_BESIDE.exec(after) ?? CONTAINED.exec(after);
  const code = (beside ?? PLACED.exec(before))?.groups?.code;
  if (!code || !isStatement(code)) return undefined;

  const sentence = before.split(/[.;!?] /).at(-1) ?? "";
  const rest = after.slice(beside?.[0].length).split(/[.;] |should be|, | [-–—] /)[0] ?? "";
  const isDenied = /\b(?:no|not|never|without)\b/i.test(sentence);
  return isDenied || isWishedFor(sentence) || isWishedFor(rest) ? undefined : code;
}

/** The code of a line such as: Quote: `total += tax` */
export function labelledQuote(line: string): string | undefined {
  const label = QUOTE_LABEL.exec(line.slice(0, REACH))?.[0];
  const code = label && /^`([^`]+)`\.?\s*$/.exec(line.slice(label.length))?.[1];
  return code && isStatement(code) ? code : undefined;
}

/** Whether the prose before a block is no more than a label such as "Current code:". */
export function isQuoteLabel(line: string): boolean {
  return QUOTE_LABEL.exec(line.slice(0, REACH))?.[0] === line;
}

/** Whether a paragraph with one citation in it leads up to that citation's code. */
export function leadsToQuote(paragraph: string, endsInCitation: boolean): boolean {
  if (ENDS_IN_SAYS.test(paragraph)) return true;
  return (endsInCitation || /:[*_\s]*$/.test(paragraph)) && !isWishedFor(paragraph);
}

/** A diff, a terminal's output, or code with remarks written into it, is not the file's text. */
export function mayBeQuote({ info, lines }: CodeBlock, path: string): boolean {
  const language = OUTPUT_LANGUAGE.exec(info)?.[0];
  if (language && !(/sh/i.test(language) && /sh$|(?:^|\/)[^.]+$/.test(path))) return false;

  const has = (start: RegExp) => lines.some((line) => start.test(line));
  return !(has(/^\+/) && has(/^-/)) && !has(/^(?:\$|>>>) /) && !has(ANNOTATION);
}

function isWishedFor(prose: string): boolean {
  return NOT_THE_FILE.test(prose.replace(/`[^`]*`|\S*\w[./]\w\w\S*/g, "code"));
}

/** More than a name: `total()` and `cart.py:12` refer to code, and do not quote it. */
function isStatement(code: string): boolean {
  const [file] = findMentions(code);
  return /[\s=;]|\([^)]/.test(code.trim()) && file?.start !== 0;
}
