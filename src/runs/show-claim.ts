import type { Verdict } from "../protocols/catalog.ts";
import type { Format } from "../report/formats.ts";
import { claimsOf } from "../report/gist.ts";
import { inertJson } from "../report/inert.ts";
import { ledgerEntry } from "../report/ledger-entry.ts";
import { renderMarkdownPage } from "../report/markdown.ts";
import { renderBlocks } from "../report/terminal.ts";
import type { Screen } from "../report/terminal-style.ts";
import { TribunalError } from "../system/error.ts";
import { render } from "./render.ts";
import { viewOf } from "./view-of.ts";

type AnyClaim = Verdict["claims"][number];

/** By its id in any letter case, or by that of a statement that was merged into it. */
export function claimOf({ run, claims }: Verdict, wanted: string): AnyClaim {
  const isIt = ({ id }: { id: string }) => id.toLowerCase() === wanted.toLowerCase();
  const all: readonly AnyClaim[] = claims;
  const claim = all.find(isIt) ?? all.find((c) => "statements" in c && c.statements.some(isIt));
  if (claim) return claim;
  const ids = all.map(({ id }) => id).join(", ");
  const next = ids ? `It has ${ids}.` : "It has none. Leave the id out to see its verdict.";
  throw new TribunalError("usage", `Run ${run} has no finding or claim ${wanted}.`, next);
}

/** One finding or claim in full: its evidence, its scripts, and every move on it. */
export async function renderClaim(
  verdict: Verdict,
  claim: AnyClaim,
  format: Format,
  screen: Screen,
): Promise<string> {
  if (format === "adr") {
    throw new TribunalError("usage", "A decision record is of a whole run.", "Leave out the id.");
  }
  // Each claim is of its own verdict's kind.
  const alone = { ...verdict, claims: [claim] } as Verdict;
  if (format === "json") return inertJson(claim);
  if (format === "sarif" || format === "rdjson") return render(alone, format);

  const view = await viewOf(verdict);
  const blocks = [claimsOf(view).find(({ id }) => id === claim.id) ?? ledgerEntry(claim)];
  const title = `${claim.id} of run ${verdict.run}`;
  if (format === "terminal") return renderBlocks(blocks, screen);
  if (format === "markdown") return renderMarkdownPage(title, blocks);

  const { renderHtml } = await import("../report/html/page.tsx");
  const sections = [{ title, blocks }];
  return renderHtml(alone, { ...view, lead: [], revisions: undefined, sections });
}

/** A finding's fix, which has a patch. */
export function fixOf(claim: AnyClaim): { patch: string; tested: boolean; problem?: string } {
  const fix = "fix" in claim ? claim.fix : undefined;
  if (fix?.patch) return { ...fix, patch: fix.patch };
  const why = fix ? (fix.problem ?? "Its fix is only in words.") : "No fix was proposed.";
  const next = "Leave out --format patch to read it in full.";
  throw new TribunalError("input", `${claim.id} has no patch. ${why}`, next);
}
