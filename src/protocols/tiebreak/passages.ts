import { findCitations } from "../../evidence/citations/find.ts";
import type { Citation } from "../../ledger/citation.ts";

export interface Passage {
  text: string;
  citations: Citation[];
}

const FENCE = /^\s*(`{3,}|~{3,})/;
const HEADING = /^(#{1,6}) /;
const ITEM = /^(?:[-*+]|\d+[.)]) /;

/** What goes on with the point before it: code, a quotation, or a label such as "Fix:". */
const SEQUEL =
  /^(?:\s|>|```|~~~|(?:[-*+] )?\W{0,2}(?:lines?|code|quote|evidence|severity|issue|problem|why|impact|(?:suggested )?fix|suggestion)\W{0,2}:)/i;

/** A review as its separate points: each paragraph or list item, with its code and citations. */
export function splitPassages(review: string): Passage[] {
  const headings: string[] = [];
  return splitText(review).map((text) => {
    const own = text.split("\n", 12).filter((line) => HEADING.test(line) && isAtTop(text, line));
    for (const line of own) headings.length = Math.min(headings.length, levelOf(line) - 1);

    // A heading further up may name the file that "line 12" is in.
    const above = headings.filter(Boolean).join("\n\n");
    const inherited = findCitations(above).length;
    for (const line of own) headings[levelOf(line) - 1] = line;
    return { text, citations: findCitations(`${above}\n\n${text}`).slice(inherited) };
  });
}

const levelOf = (heading: string) => HEADING.exec(heading)?.[1]?.length ?? 1;

const isOnlyHeadings = (lines: readonly string[]) =>
  lines.every((line) => !line.trim() || HEADING.test(line));

const isAtTop = (text: string, line: string) =>
  isOnlyHeadings(text.slice(0, text.indexOf(line)).split("\n"));

function splitText(review: string): string[] {
  const passages: string[][] = [[]];
  let fence: string | undefined;
  for (const line of review.split("\n")) {
    const current = passages.at(-1) ?? [];
    const opens = HEADING.test(line) || ITEM.test(line) || !current.at(-1)?.trim();
    const isNew = !fence && line.trim() && opens && !SEQUEL.test(line) && !isOnlyHeadings(current);
    if (isNew) passages.push([line]);
    else current.push(line);

    const mark = FENCE.exec(line)?.[1];
    if (mark && !fence) fence = mark;
    else if (fence && mark?.startsWith(fence)) fence = undefined;
  }
  return passages.map((lines) => lines.join("\n").trim()).filter(Boolean);
}
