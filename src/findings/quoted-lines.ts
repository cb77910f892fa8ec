import { MASK, MASKS } from "../evidence/secrets/mask.ts";
import { EXTRAS } from "../evidence/snapshot/alias.ts";
import { type CheckedCitation, type Citation, hasPassed } from "../ledger/citation.ts";
import { excerptOf } from "../report/citation-text.ts";

/** A line as two runs compare it: without white space, and whatever their masks. */
export const gistOf = (text: string) => text.replace(MASKS, MASK).replace(/\s+/g, "");

const isOfProject = ({ path }: CheckedCitation) => !path.startsWith(`${EXTRAS}/`);

/** Whether it stands for lines of the project, as they were in its run. */
export const isFooting = (citation: CheckedCitation) =>
  hasPassed(citation) && isOfProject(citation);

/** What is known of the edits between two runs. */
export interface Edits {
  /** By path: lines that were removed, and added nowhere in that file again. */
  lost?: Readonly<Record<string, readonly string[]>>;
  /** New paths, by old ones. */
  renames?: Readonly<Record<string, string>>;
}

/** A finding's citations as they stand today, in the same order. A quote that is gone is `changed`. */
export async function relocate(
  citations: readonly CheckedCitation[],
  verify: (citations: readonly Citation[]) => Promise<CheckedCitation[]>,
  { renames = {} }: Edits = {},
): Promise<CheckedCitation[]> {
  const sought = citations.filter((one) => isFooting(one) || one.changed);
  const found = await verify(
    sought.map(({ path, lines, quote }) => ({
      path: Object.hasOwn(renames, path) ? (renames[path] ?? path) : path,
      lines,
      quote: quote.replace(MASKS, " … "),
    })),
  );
  return citations.map((old) => {
    const today = found[sought.indexOf(old)];
    if (!today) return old;
    const { quote, removed } = old;
    const { cited: _, ...here } = today;
    if (hasPassed(today) && !today.removed === !removed) return { ...here, quote };
    const { path, lines } = old;
    const note = removed ? "The change no longer removes it." : "The quote is no longer there.";
    return { path, lines, status: "misquoted", quote, removed, changed: true, note };
  });
}

/** Whether the whole of the lines that a finding quoted are as they were, wherever they now are. */
export function areLinesKept(
  then: readonly CheckedCitation[],
  now: readonly CheckedCitation[],
  { lost = {} }: Edits = {},
): boolean {
  return then.every((old, at) => {
    const today = now[at];
    if (!isFooting(old)) return true;
    if (!today || !hasPassed(today)) return false;
    const [a, b] = [linesOf(old), linesOf(today)];
    // A quote that moved is found again without the lines that were cited around it.
    if (!b.cited.every((line) => a.cited.includes(line))) return false;
    // The lines themselves may have been edited, and a twin of theirs found elsewhere.
    const gone = Object.hasOwn(lost, old.path) ? (lost[old.path] ?? []).map(gistOf) : [];
    const isInPlace = a.all.join("\n") === b.all.join("\n") && !old.quote.match(MASKS);
    return isInPlace || !b.cited.some((line) => /[\p{L}\d]/u.test(line) && gone.includes(line));
  });
}

function linesOf(citation: CheckedCitation) {
  const excerpt = excerptOf(citation).map((line) => ({ ...line, text: gistOf(line.text) }));
  const texts = (lines: typeof excerpt) => lines.map(({ text }) => text).filter(Boolean);
  return { cited: texts(excerpt.filter(({ isCited }) => isCited)), all: texts(excerpt) };
}
