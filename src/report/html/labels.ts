import type { AnyVerdict } from "../../hearing/verdict.ts";
import type { Claim } from "../../ledger/claim.ts";
import { section } from "../blocks.ts";
import { claimsOf, headingOf, toneOf } from "../gist.ts";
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

export function labelOf({ status, standing }: { status: Claim["status"]; standing?: string }) {
  return { words: standing ?? statusWords(status), tone: statusTones[status] };
}

/** The labels by claim id, in the order in which the view shows the claims. */
export function labelsOf({ claims }: AnyVerdict, view: View): Map<string, Label> {
  const byId = new Map(claims.map((claim) => [claim.id, claim]));
  const labels = new Map<string, Label>();
  for (const block of claimsOf(view)) {
    if (labels.has(block.id)) continue;
    const home = { block, anchor: `claim-${block.id.replace(/\W/g, "-")}` };
    const { words } = labelOf(byId.get(block.id) ?? block);
    // Where claims are scored and not examined, all are `open`, and the view does not say so.
    const isTold = words !== "open" || [...block.byline, ...headingOf(block)].includes(words);
    labels.set(block.id, { words: isTold ? words : "", tone: toneOf(block), home });
  }
  return labels;
}

/** The view, with a section for the claims that it names only in a table, or not at all. */
export function withEveryClaim(verdict: AnyVerdict, view: View): View {
  const shown = new Set(claimsOf(view).flatMap(({ id, group }) => [id, ...(group?.ids ?? [])]));
  const entries = verdict.claims.filter(({ id }) => !shown.has(id)).map(ledgerEntry);
  const added = section("Evidence and history", entries);
  return { ...view, sections: view.sections.toSpliced(-1, 0, ...added) };
}
