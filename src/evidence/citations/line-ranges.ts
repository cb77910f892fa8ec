/** Lines count from 1, and both ends belong to the range. */
export interface LineRange {
  first: number;
  last: number;
}

/** A line or a range, each end perhaps with a column, as in `12:5` and `L12C5`. */
const RANGE = /(\d+)(?:[:C]\d+)?(?:\s*(?:[-‐‑‒–—−]|\.{2,3}|to)\s*L?(\d+)(?:[:C]\d+)?)?/gi;

/** Reads `12`, `12–14`, `L12-L14`, `12, 40-44` and their kin. Text with no number gives none. */
export function parseLines(lines: string): LineRange[] {
  return Array.from(lines.matchAll(RANGE), ([, from, to = from]) => ({
    first: Math.min(Number(from), Number(to)),
    last: Math.max(Number(from), Number(to)),
  }));
}

export function formatLines(ranges: readonly LineRange[]): string {
  return ranges.map(({ first, last }) => (first === last ? first : `${first}-${last}`)).join(",");
}
