import { hasMask } from "../evidence/secrets/mask.ts";
import type { DiffFile, Side } from "../github/diff.ts";
import type { CheckedCitation } from "../ledger/citation.ts";
import type { Finding } from "../protocols/review/verdict.ts";
import { excerptOf } from "../report/citation-text.ts";
import { suggestionOf } from "../report/suggestion.ts";
import { citedPlaces, type Reviewed } from "./match.ts";

/** Where a comment stands, in GitHub's words. */
export interface Anchor {
  path: string;
  line: number;
  side: Side;
  start_line?: number;
  start_side?: Side;
}

/**
 * The place of a finding's comment, and the lines to suggest there. One anchor outside the hunks
 * makes GitHub refuse the whole review, so each is taken from the diff that GitHub itself shows.
 */
export function anchorOf(
  finding: Finding,
  { verdict, prefix }: Reviewed,
  diff: readonly DiffFile[],
): { anchor: Anchor; suggested?: string[] } | undefined {
  const places = citedPlaces(finding, verdict);
  const [anchor] = places.flatMap((place) => citedAnchor(place, prefix + place.path, diff) ?? []);
  if (!anchor) return undefined;

  const suggestion = suggestionOf(finding.fix);
  if (suggestion?.path !== anchor.path || anchor.side === "LEFT") return { anchor };
  const { path, first, last, before, after } = suggestion;
  const isOnFinding = first <= anchor.line && last >= (anchor.start_line ?? anchor.line);
  const fits = diff
    .find((file) => file.path === path)
    ?.hunks.some(({ RIGHT }) => before.every((line, at) => RIGHT.get(first + at) === line));
  if (!isOnFinding || !fits) return { anchor };
  return { anchor: spanning(path, "RIGHT", first, last), suggested: after };
}

function citedAnchor(place: CheckedCitation, path: string, diff: readonly DiffFile[]) {
  const side = place.removed ? "LEFT" : "RIGHT";
  const file = diff.find((one) => one.path === path || (place.removed && one.before === path));
  const cited = excerptOf(place).filter(({ isCited }) => isCited);

  for (const hunk of file?.hunks ?? []) {
    // Old lines are numbered as in the review's base, which need not be the pull request's.
    const shown = cited.filter(({ number, text }) => {
      const line = hunk[side].get(number)?.trim();
      return line !== undefined && (side === "RIGHT" || hasMask(text) || line === text.trim());
    });
    const [first, last] = [shown[0]?.number, shown.at(-1)?.number];
    if (file && first && last) return spanning(file.path, side, first, last);
  }
  return undefined;
}

function spanning(path: string, side: Side, first: number, line: number): Anchor {
  return { path, line, side, ...(first < line && { start_line: first, start_side: side }) };
}
