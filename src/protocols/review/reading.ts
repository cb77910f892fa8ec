import type { ReviewedChange } from "../../evidence/change/change.ts";
import { citesChangedFile } from "../../evidence/change/cited-lines.ts";
import { EXTRAS } from "../../evidence/snapshot/alias.ts";
import { type CheckedCitation, hasPassed } from "../../ledger/citation.ts";
import type { Since } from "./verdict.ts";

/** The name, among a snapshot's extras, of the diff of what is new since the earlier review. */
export const NEWS_FILE = "since.diff";
export const NEWS_PATH = `${EXTRAS}/${NEWS_FILE}`;

/** What the seats of one run are to read. */
export interface Reading {
  change: ReviewedChange;
  since?: Since;
}

export const isPartial = ({ since }: Reading) => since !== undefined && since.reviewed !== "all";

export function quotesNews({ files = [] }: Since, citation: CheckedCitation): boolean {
  return hasPassed(citation) && [NEWS_PATH, ...files].includes(citation.path);
}

/** Whether a quote shows that a seat read it. The part that was read before does not. */
export function showsReading(reading: Reading, citation: CheckedCitation): boolean {
  const { change, since } = reading;
  if (since && isPartial(reading)) return quotesNews(since, citation);
  return hasPassed(citation) && citesChangedFile(change.files, citation);
}
