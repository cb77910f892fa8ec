import { type CheckedCitation, hasPassed } from "../ledger/citation.ts";
import { findingOf, placeOf } from "./citation-text.ts";
import { statusTones } from "./status-tones.ts";
import type { Block, ClaimBlock, View } from "./view.ts";

/** Where a claim is best shown. A place whose quote did not pass says so. */
export function mainPlace(citations: readonly CheckedCitation[]): string[] {
  const best = citations.find(hasPassed) ?? citations[0];
  if (!best) return [];
  const doubt = hasPassed(best) ? best.removed && "removed" : findingOf({ ...best, note: "" });
  return [`${placeOf(best)}${doubt ? ` (${doubt})` : ""}`];
}

export function headingOf({ heading, blocks }: ClaimBlock): string[] {
  return heading ?? mainPlace(blocks.flatMap((b) => (b.kind === "citation" ? b.citation : [])));
}

export const toneOf = ({ tone, status }: ClaimBlock) => tone ?? statusTones[status];

/** A claim with its place and how it is known, but without its evidence and its history. */
export function gistOf(claim: ClaimBlock): ClaimBlock {
  const byline = claim.notes ? [] : claim.byline;
  return { ...claim, heading: headingOf(claim), byline, blocks: [] };
}

function claimBlocks(blocks: readonly Block[]): ClaimBlock[] {
  return blocks.flatMap((block) => {
    if (block.kind === "claim") return [block, ...claimBlocks(block.blocks)];
    return block.kind === "timeline" ? block.entries.flatMap((e) => claimBlocks(e.blocks)) : [];
  });
}

/** Every claim that a view shows in full. */
export const claimsOf = ({ lead, sections }: Pick<View, "lead" | "sections">) =>
  claimBlocks([...lead, ...sections.flatMap(({ blocks }) => blocks)]);
