import { byNearness } from "../../evidence/change/cited-lines.ts";
import { showsDefect } from "../../ledger/proof.ts";
import { severityWord } from "../../ledger/severity.ts";
import { aside, text } from "../../report/blocks.ts";
import { placeOf } from "../../report/citation-text.ts";
import { listOf } from "../../report/phrases.ts";
import { proofText } from "../../report/proof-text.ts";
import type { Block, ClaimBlock } from "../../report/view.ts";
import { claimBlock, whoDidWhat } from "../examination/claim-view.ts";
import type { Finding, Fix, ReviewVerdict } from "./verdict.ts";

const ONE_SCRIPT = "A tested fix mends what one script shows, and no more. Run your own tests too.";

/** What a finding is, where, how it is known and how to mend it, in a few lines. */
export function findingGist(finding: Finding, verdict: ReviewVerdict): Block {
  const { id, claim, proof, fix, standing } = finding;
  const notes = [
    proof && proofText(proof),
    standingText(finding),
    fix && fixText(fix),
    fix?.patch && `\`tribunal show ${verdict.run} ${id} --format patch\``,
  ];
  return {
    kind: "gist",
    id,
    tone: standing === "confirmed" ? "bad" : standing === "contested" ? "caution" : "neutral",
    heading: headingOf(finding, verdict),
    text: claim,
    notes: notes.filter((note): note is string => Boolean(note)),
  };
}

/** A finding in full. */
export function findingBlock(finding: Finding, verdict: ReviewVerdict): ClaimBlock {
  const { claims, summaries } = verdict;
  const { statements, severity, standing, proof, fix, why } = finding;
  const block = claimBlock(finding, { claims, seats: summaries.length }, standing);
  const ratings = statements
    .filter((made) => made.severity !== severity)
    .map((made) => `${made.seat} rates it ${severityWord(made.severity ?? severity)}`);
  const shown = proof && proofText(proof);
  return {
    ...block,
    byline: [...headingOf(finding, verdict), ...block.byline, ...ratings],
    blocks: [...(shown ? [text(shown)] : []), aside(why), ...block.blocks, ...fixBlocks(fix)],
  };
}

function headingOf({ severity, citations }: Finding, { change }: ReviewVerdict): string[] {
  const [place] = byNearness(change.files, citations);
  const where = place ? [`${placeOf(place)}${place.removed ? " (removed)" : ""}`] : [];
  return [severityWord(severity), ...where];
}

/** A serious finding with a proof needs no more words. */
export function standingText({ standing, why, seats, moves, proof, decisive }: Finding) {
  if (standing === "contested") {
    const attacks = moves.filter(({ move }) => move === "attack");
    const grounds = attacks.flatMap((attack) => (attack.ground ? whoDidWhat(attack) : []));
    const isTold = grounds.length === 0 || proof?.result !== "none";
    return isTold ? `Contested. ${why}` : `Contested: ${listOf(grounds)}.`;
  }
  if (proof && showsDefect(proof)) return decisive ? undefined : why;
  const found = `Found by ${listOf(seats)}`;
  if (standing !== "confirmed") return `${found}. ${why}`;
  const agreeing = moves.filter(({ move }) => move === "concede").map(({ seat }) => seat);
  if (agreeing.length === 0) return `${found}.`;
  return `${found}; ${listOf(agreeing)} ${agreeing.length === 1 ? "agrees" : "agree"}.`;
}

export function fixText({ summary, patch, tested, problem }: Fix): string {
  if (tested) return `Fix (tested): ${summary}`;
  if (!problem) return `Fix (not tested): ${summary}`;
  return `Fix (${patch ? "does not help" : "does not apply"}): ${summary}`;
}

function fixBlocks(fix: Fix | undefined): Block[] {
  if (!fix) return [];
  const caveat = fix.tested ? ONE_SCRIPT : fix.problem;
  return [
    text(fixText(fix)),
    ...(fix.patch ? [{ kind: "code", text: fix.patch, language: "diff" } as const] : []),
    ...(caveat ? [aside(caveat)] : []),
  ];
}
