import { type BriefInput, tidy } from "./brief.ts";
import { findLetteredList } from "./options.ts";
import { proseLines, withoutEmphasis } from "./prose.ts";

/** One of several questions that a brief asks. */
export interface NumberedQuestion {
  /** `Q1`, `Q2` and so on. */
  id: string;
  question: string;
  /** The lettered options under it. */
  options: string[];
}

/** `Q1` or `Question 1`, at the start of a line, or with its punctuation after a sentence. */
const LABELLED =
  /^\s*(?:(?:#{1,6}|[-*+•]|\d+[.)])\s*)?\(?Q(?:uestion)?\s?(\d+)(?:[.:)]|\s[-–—]|(?=\s|$))|(?<=[.?!:;,]\s)\(?Q(?:uestion )?(\d+)[.:)](?=\s)/gi;
const LISTED = /^ ?\(?(\d+)[.)](?=\s)/g;

/** The questions of a text that numbers two or more. None, if it asks one. */
export function numberedQuestions(text: string): NumberedQuestion[] {
  const prose = new Set(proseLines(text));
  const lines = text.split("\n").map((line, at) => (prose.has(at) ? withoutEmphasis(line) : line));
  const asks = (words: string) => words.includes("?");
  const firstLine = (words: string) => words.split("\n", 1)[0] ?? "";

  // "Q1: 5 million" may be a quarter, where the question stands somewhere else.
  const labelled = splitAt(LABELLED, lines, prose);
  const isAskedElsewhere = asks(text) && !labelled.map(firstLine).some(asks);
  const areQuestions = labelled.length > 0 && (labelled.every(asks) || !isAskedElsewhere);
  // A plain numbered list may be steps or facts.
  const listed = splitAt(LISTED, lines, prose);
  const found = areQuestions ? labelled : listed.every(asks) ? listed : [];

  return found.map((words, at) => {
    const { options = [], rest = words } = findLetteredList(words) ?? {};
    return { id: `Q${at + 1}`, question: rest, options };
  });
}

/** The text after each marker. Nothing, unless there are two or more, counted from 1. */
function splitAt(marker: RegExp, lines: readonly string[], prose: ReadonlySet<number>): string[] {
  const items: string[] = [];
  const append = (text: string) => {
    if (items.length > 0) items[items.length - 1] += text;
  };
  for (const [at, line] of lines.entries()) {
    let from = 0;
    for (const found of prose.has(at) ? line.matchAll(marker) : []) {
      if (Number(found[1] ?? found[2]) !== items.length + 1) continue;
      append(line.slice(from, found.index));
      items.push("");
      from = found.index + found[0].length;
    }
    append(`${line.slice(from)}\n`);
  }
  return items.length > 1 ? items.map((item) => tidy(item).trimStart()) : [];
}

/** Gives a brief with no options those that `text` letters. Numbered questions keep their own. */
export function withLetteredOptions(brief: BriefInput, text = ""): BriefInput {
  const { question = "", context } = brief;
  const list = brief.options?.length ? undefined : findLetteredList(text);
  if (!list || numberedQuestions(question).length > 0) return brief;

  const offered = { ...brief, options: list.options, openOptions: true };
  const own = findLetteredList(question);
  if (!own?.rest) return offered;
  const kept = [context, own.details].filter(Boolean).join("\n\n");
  return { ...offered, question: own.rest, ...(kept && { context: kept }) };
}
