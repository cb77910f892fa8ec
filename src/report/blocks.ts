import type { CheckedCitation } from "../ledger/citation.ts";
import { covers } from "./citation-text.ts";
import type { Block, Section, Span, View } from "./view.ts";

export const text = (words: string): Block => ({ kind: "text", text: words });
export const aside = (words: string): Block => ({ kind: "text", text: words, muted: true });
export const quote = (words: string, by?: string): Block => ({ kind: "quote", text: words, by });

export const cited = (citation: CheckedCitation): Block => ({ kind: "citation", citation });

/** A claim's citations, without those whose lines another one already shows. */
export function evidence(citations: readonly CheckedCitation[]): Block[] {
  const isRepeat = (a: CheckedCitation) => citations.some((b) => covers(b, a) && !covers(a, b));
  return citations.filter((citation) => !isRepeat(citation)).map(cited);
}

/** A section, or none if it has nothing to show and nothing to say about that. */
export function section(title: string, blocks: Block[], whenEmpty?: string): Section[] {
  if (blocks.length > 0) return [{ title, blocks }];
  return whenEmpty ? [{ title, blocks: [aside(whenEmpty)] }] : [];
}

/** Blocks under a heading; nothing, if there are none. */
export function under(heading: string, blocks: Block[]): Block[] {
  return blocks.length > 0 ? [{ kind: "heading", text: heading }, ...blocks] : [];
}

/** For formats that cannot fold: findings in full are long, so the list of them comes first. */
export function openingOf({ lead, digest = [], findings, scope }: View): Block[] {
  return [...lead, ...(findings ? digest : []), ...(scope ? [text(scope)] : [])];
}

export const plainText = (spans: readonly Span[]) => spans.map((span) => span.text).join("");

/** What stands before an item of a list that counts from `start`, or does not count. */
export const markOf = (start: number | undefined, index: number) =>
  start === undefined ? "- " : `${start + index}. `;
