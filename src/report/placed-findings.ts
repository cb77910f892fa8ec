import type { ChangedFile } from "../evidence/change/change.ts";
import { type Place, placesOf } from "../findings/place.ts";
import type { Claim } from "../ledger/claim.ts";
import type { Proof } from "../ledger/proof.ts";
import { severityWord } from "../ledger/severity.ts";
import { listOf } from "./phrases.ts";
import { proofText } from "./proof-text.ts";
import { statusTones, statusWords } from "./status-tones.ts";

/** A claim, with what some protocols add to it. */
export type Reportable = Claim & {
  severity?: number | null;
  scenario?: string | null;
  standing?: string;
  why?: string;
  proof?: Proof;
  fix?: { summary: string; patch: string | null; tested: boolean };
};

export interface Findings {
  list: readonly Reportable[];
  /** Only a review has one. */
  change?: { files: readonly ChangedFile[] };
}

/** For formats that show claims on lines: each that was not struck down, and that has a place. */
export function placedFindings({ list, change }: Findings) {
  // Code scanning refuses a whole log for one result that has no location.
  const placed = list.filter(isAlive).flatMap((finding) => {
    const [place, ...related] = placesOf(finding, change?.files ?? []);
    return place ? [{ finding, place, related }] : [];
  });
  return placed.toSorted(inFileOrder);
}

/** Code scanning ignores SARIF's suppressions, so what was dismissed is left out. */
function isAlive({ standing, status }: Reportable): boolean {
  return standing ? standing !== "dismissed" : statusTones[status] !== "bad";
}

interface Placed {
  finding: Reportable;
  place: Place;
}

/** Fingerprints are numbered in this order, which does not depend on who answered first. */
function inFileOrder(a: Placed, b: Placed): number {
  if (a.place.path !== b.place.path) return a.place.path < b.place.path ? -1 : 1;
  const byLine = a.place.startLine - b.place.startLine;
  return byLine || (b.finding.severity ?? 0) - (a.finding.severity ?? 0);
}

/** An error can block a merge, which a finding that is contested or unexamined must not do. */
export function levelOf({
  severity,
  standing = "confirmed",
}: Reportable): "error" | "warning" | "note" {
  if (!severity || severity < 3) return "note";
  return severity > 3 && standing === "confirmed" ? "error" : "warning";
}

export function paragraphsOf(finding: Reportable, place: Place): string[] {
  const { id, seats, claim, scenario, severity, standing, status, why, proof } = finding;
  const worth = `${standing ?? statusWords(status)}${severity ? `, ${severityWord(severity)}` : ""}`;
  const paragraphs = [
    claim,
    scenario && `Scenario: ${scenario}`,
    proof && proofText(proof),
    place.note,
    `${id}, by ${listOf(seats)}: ${worth}. ${why ?? ""}`.trim(),
  ];
  return paragraphs.flatMap((paragraph) => paragraph || []);
}
