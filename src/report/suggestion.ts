import { parsePatch } from "diff";
import type { LineRange } from "../evidence/citations/line-ranges.ts";
import { hasMask } from "../evidence/secrets/mask.ts";
import { inert } from "./inert.ts";

/** Whole lines of one file, and those that take their place. */
export interface Suggestion extends LineRange {
  /** From the repository's top. */
  path: string;
  before: string[];
  after: string[];
}

/**
 * A tested fix as one replacement, which a host applies with a click. There is none unless that
 * click would write just what was tested: half of a fix, or a mask for a secret, is worse than none.
 */
export function suggestionOf(fix?: { patch: string | null; tested: boolean }) {
  if (!fix?.tested || !fix.patch) return undefined;
  const [file, ...otherFiles] = parsePatch(fix.patch);
  const [hunk, ...otherHunks] = file?.hunks ?? [];
  if (!file?.newFileName || !hunk || otherFiles.length + otherHunks.length > 0) return undefined;

  const { lines, oldStart } = hunk;
  const isChange = (line: string) => /^[+-]/.test(line);
  let [from, to] = [lines.findIndex(isChange), lines.findLastIndex(isChange) + 1];
  // An insertion needs a line to stand on.
  if (lines.slice(from, to).every((line) => line.startsWith("+"))) {
    if (from > 0) from -= 1;
    else to += 1;
  }
  const span = lines.slice(from, to);
  const side = (not: string) => span.filter((l) => !l.startsWith(not)).map((l) => l.slice(1));
  const [before, after] = [side("+"), side("-")];

  // A suggestion cannot say how a line ends, and takes one empty line for none.
  const changesLastLine = lines.slice(from, to + 1).some((line) => line.startsWith("\\"));
  const isInexact = (line: string) => hasMask(line) || inert(line) !== line || /\uFEFF/.test(line);
  if (changesLastLine || span.some(isInexact) || before.length === 0) return undefined;
  if (after.length > 0 && after.join("").trim() === "") return undefined;

  const first = oldStart + from;
  const path = file.newFileName.replace(/^b\//, "");
  return { path, first, last: first + before.length - 1, before, after } satisfies Suggestion;
}
