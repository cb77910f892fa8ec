import type { Claim } from "../../ledger/claim.ts";
import type { Verdict } from "../../protocols/catalog.ts";
import { statusTones, statusWords } from "../status-tones.ts";
import type { Block, ClaimBlock, Tone, View } from "../view.ts";

/** How a claim is shown wherever the page names it. */
export interface Label {
  words: string;
  tone: Tone | "muted";
  /** The first block that shows the claim in full, and the fragment that leads to it. */
  home?: { block: ClaimBlock; anchor: string };
}

/** In a review it is bad news that a finding stands. */
const standingTones: Record<string, Label["tone"]> = {
  confirmed: "bad",
  contested: "caution",
  unexamined: "neutral",
  dismissed: "muted",
};

export function labelOf({ status, standing }: { status: Claim["status"]; standing?: string }) {
  const tone = standingTones[standing ?? ""] ?? statusTones[status];
  return { words: standing ?? statusWords(status), tone };
}

/** The labels by claim id, in the order in which the view shows the claims. */
export function labelsOf({ claims }: Verdict, { lead, sections }: View): Map<string, Label> {
  const byId = new Map(claims.map((claim) => [claim.id, claim]));
  const labels = new Map<string, Label>();
  for (const block of claimBlocks([...lead, ...sections.flatMap(({ blocks }) => blocks)])) {
    if (labels.has(block.id)) continue;
    const home = { block, anchor: `claim-${block.id.replace(/\W/g, "-")}` };
    labels.set(block.id, { ...labelOf(byId.get(block.id) ?? block), home });
  }
  for (const claim of claims) if (!labels.has(claim.id)) labels.set(claim.id, labelOf(claim));
  return labels;
}

function claimBlocks(blocks: readonly Block[]): ClaimBlock[] {
  return blocks.flatMap((block) => {
    if (block.kind === "claim") return [block, ...claimBlocks(block.blocks)];
    return block.kind === "timeline" ? block.entries.flatMap((e) => claimBlocks(e.blocks)) : [];
  });
}
