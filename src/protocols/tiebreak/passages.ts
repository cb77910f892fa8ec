import { findCitations } from "../../evidence/citations/find.ts";
import type { FoundCitation } from "../../evidence/citations/verify-found.ts";
import { TribunalError } from "../../system/error.ts";

export interface Passage {
  text: string;
  citations: FoundCitation[];
}

const FENCE = /^\s*(`{3,}|~{3,})/;
const HEADING = /^(#{1,6}) /;
const ITEM = /^(?:[-*+]|\d+[.)]) /;

/** What goes on with the point before it: code, a quotation, or a label such as "Fix:". */
const SEQUEL =
  /^(?:\s|>|```|~~~|(?:[-*+] )?\W{0,2}(?:lines?|code|quote|evidence|severity|issue|problem|why|impact|(?:suggested )?fix|suggestion)\W{0,2}:)/i;

/** Reviews are compared point by point and citation by citation, so their numbers are bounded. */
const MOST = 1000;

/** A review as its separate points: each paragraph or list item, with its code and citations. */
export function splitPassages(review: string): Passage[] {
  const parts = splitLines(review);
  if (parts.length > MOST || findCitations(review).length > MOST) {
    const problem = `A review is over the limit of ${MOST} paragraphs and list items, or citations.`;
    throw new TribunalError("limit", problem, "Leave out the points that are not in dispute.");
  }

  let open: string[] = [];
  return parts.map((lines) => {
    // A heading further up may name the file that "line 12" is in.
    const above = open.join("\n\n");
    const text = lines.join("\n").trim();
    const citations = findCitations(`${above}\n\n${text}`).slice(findCitations(above).length);

    const body = lines.findIndex((line) => line.trim() && !HEADING.test(line));
    for (const heading of lines.slice(0, body).filter((line) => line.trim())) {
      open = [...open.filter((outer) => levelOf(outer) < levelOf(heading)), heading.slice(0, 400)];
    }
    return { text, citations };
  });
}

const levelOf = (heading: string) => heading.indexOf(" ");

/** Headings stay with the point that follows them. */
function splitLines(review: string): string[][] {
  const parts: string[][] = [];
  let fence: string | undefined;
  let isUnderHeading = false;
  for (const line of review.trim().split("\n")) {
    const current = parts.at(-1);
    const opens = HEADING.test(line) || ITEM.test(line) || !current?.at(-1)?.trim();
    const isNew = !fence && !isUnderHeading && line.trim() && opens && !SEQUEL.test(line);
    if (isNew || !current) parts.push([line]);
    else current.push(line);

    if (line.trim()) isUnderHeading = !fence && HEADING.test(line);
    const mark = FENCE.exec(line)?.[1];
    if (mark && !fence) fence = mark;
    else if (fence && mark?.startsWith(fence)) fence = undefined;
  }
  return parts;
}
