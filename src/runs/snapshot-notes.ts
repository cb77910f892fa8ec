import type { Snapshot } from "../evidence/snapshot/snapshot.ts";

const MOST_LISTED = 20;

/** What the notice says of the ways in which the snapshot is not the project. */
export function snapshotNotes({ masked, leftOut }: Snapshot): string[] {
  const secrets = masked.count === 1 ? "1 secret" : `${masked.count} secrets`;
  return [
    masked.count > 0 && `Masked ${secrets}, in: ${listed(masked.files)}.`,
    leftOut.length > 0 &&
      `Left out of the snapshot: ${listed(leftOut.map(({ path, why }) => `${path} (${why})`))}.`,
  ].filter((note) => note !== false);
}

function listed(items: readonly string[]): string {
  const more = items.length > MOST_LISTED ? [`and ${items.length - MOST_LISTED} more`] : [];
  return [...items.slice(0, MOST_LISTED), ...more].join("; ");
}
