import type { ChangedFile } from "../evidence/change/change.ts";
import { byNearness } from "../evidence/change/cited-lines.ts";
import { type CheckedCitation, hasPassed } from "../ledger/citation.ts";
import type { Claim } from "../ledger/claim.ts";
import { excerptOf, placeOf } from "../report/citation-text.ts";

/** Where in the project a claim is shown. */
export interface Place {
  path: string;
  startLine: number;
  endLine?: number;
  /** The text by which a later run knows the place again. */
  landmark: string;
  /** Why it is shown at the top of the file, and not at lines that it cites. */
  note?: string;
}

/**
 * A claim's places, those inside the change first. A finding that cites only the diff, or nothing, must still be
 * seen, so it is pinned to one of the changed `files`.
 */
export function placesOf({ claim, citations }: Claim, files: readonly ChangedFile[]): Place[] {
  const changed = files.map(({ path }) => path);
  const passed = citations.filter(hasPassed);
  const inProject = byNearness(files, passed);
  const present = inProject.filter(({ removed }) => !removed);
  if (present.length > 0) return present.map(citedPlace);

  const [gone] = inProject;
  if (gone) {
    // These are numbered as in the old file, so their numbers would point at other code.
    const note = `The change removes the cited lines, ${placeOf(gone)}: ${gone.quote}`;
    return [{ path: gone.path, startLine: 1, landmark: landmarkOf(gone), note }];
  }

  const edited = citations.find(({ changed }) => changed);
  if (edited) {
    const note = `The lines that it quoted have changed since: ${edited.quote}`;
    return [{ path: edited.path, startLine: 1, landmark: edited.quote, note }];
  }

  const [other] = passed;
  const isNamed = (path: string) => other?.excerpt?.lines.includes(`+++ b/${path}`);
  const path = changed.find(isNamed) ?? changed[0];
  if (path === undefined) return [];
  const quoted = other ? ` It quotes ${placeOf(other)}: ${other.quote}` : "";
  const note = `It cites no line of the project, and may be about any changed file.${quoted}`;
  return [{ path, startLine: 1, landmark: other ? landmarkOf(other) : claim, note }];
}

function citedPlace(citation: CheckedCitation): Place {
  const numbers = citation.lines.match(/\d+/g)?.map(Number) ?? [1];
  const [startLine, endLine] = [Math.min(...numbers), Math.max(...numbers)];
  return { path: citation.path, startLine, endLine, landmark: landmarkOf(citation) };
}

/** The first cited line of any substance: runs differ in how many lines they go on to quote. */
function landmarkOf(citation: CheckedCitation): string {
  const line = excerptOf(citation).find(({ isCited, text }) => isCited && /[\p{L}\d]/u.test(text));
  return line?.text ?? citation.quote;
}
