import { type CheckedCitation, hasPassed } from "../../ledger/citation.ts";
import { parseLines } from "../citations/line-ranges.ts";
import { EXTRAS } from "../snapshot/alias.ts";
import { type ChangedFile, DIFF_FILE } from "./change.ts";

export const DIFF_PATH = `${EXTRAS}/${DIFF_FILE}`;

const fileOf = (files: readonly ChangedFile[], { path }: CheckedCitation) =>
  files.find((file) => file.path === path || file.before === path);

export function citesChangedFile(files: readonly ChangedFile[], citation: CheckedCitation) {
  return citation.path === DIFF_PATH || fileOf(files, citation) !== undefined;
}

/** Where the changed lines or the cited ones are unknown, the file decides. */
export function citesChangedLine(files: readonly ChangedFile[], citation: CheckedCitation) {
  const changed = fileOf(files, citation)?.lines?.[citation.removed ? "removed" : "added"];
  const cited = parseLines(citation.lines);
  if (!changed || cited.length === 0) return citesChangedFile(files, citation);
  // An exact quote need only start within the cited lines.
  const more = citation.quote.trim().split("\n").length - 1;
  return cited.some((a) =>
    changed.some((b) => a.first <= b.last && b.first <= Math.max(a.last, a.first + more)),
  );
}

/** The citations of the project, those that best show where a finding lies first. */
export function byNearness(files: readonly ChangedFile[], citations: readonly CheckedCitation[]) {
  const distance = (citation: CheckedCitation) => {
    if (!hasPassed(citation)) return 4;
    if (citation.removed) return 2;
    if (citesChangedLine(files, citation)) return 0;
    return citesChangedFile(files, citation) ? 1 : 3;
  };
  return citations
    .filter(({ path }) => !path.startsWith(`${EXTRAS}/`))
    .toSorted((a, b) => distance(a) - distance(b));
}
