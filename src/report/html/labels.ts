import type { Claim } from "../../ledger/claim.ts";
import type { Verdict } from "../../protocols/catalog.ts";
import { section } from "../blocks.ts";
import { claimBlocks } from "../gist.ts";
import { ledgerEntry } from "../ledger-entry.ts";
import { statusTones, statusWords } from "../status-tones.ts";
import type { ClaimBlock, Tone, View } from "../view.ts";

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
    const { words, tone } = labelOf(byId.get(block.id) ?? block);
    // Where claims are scored and not examined, all are `open`, and the view does not say so.
    const isTold = words !== "open" || block.byline.includes(words);
    labels.set(block.id, { words: isTold ? words : "", tone, home });
  }
  return labels;
}

/** The view, with a section for the claims that it names only in a table, or not at all. */
export function withEveryClaim(verdict: Verdict, view: View): View {
  const shown = labelsOf(verdict, view);
  const entries = verdict.claims.filter(({ id }) => !shown.has(id)).map(ledgerEntry);
  const added = section("Evidence and history", entries);
  return { ...view, sections: view.sections.toSpliced(-1, 0, ...added) };
}

export { claimBlocks };
