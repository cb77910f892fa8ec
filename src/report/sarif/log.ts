import type { Claim } from "../../ledger/claim.ts";
import type { Proof } from "../../ledger/proof.ts";
import { severityWord } from "../../ledger/severity.ts";
import type { Verdict } from "../../protocols/catalog.ts";
import { ownVersion } from "../../system/package.ts";
import { inert } from "../inert.ts";
import { ownCheckText } from "../own-checks.ts";
import { listOf } from "../phrases.ts";
import { proofText } from "../proof-text.ts";
import { statusTones, statusWords } from "../status-tones.ts";
import { fingerprinter, type Place, physicalLocation, placesOf } from "./places.ts";

/** A claim, with what some protocols add to it. */
type Reportable = Claim & {
  severity?: number | null;
  scenario?: string | null;
  standing?: string;
  why?: string;
  proof?: Proof;
};

// A rule's id is part of an alert's identity, so it holds nothing that a later run may judge anew.
const rules = {
  finding: ruleOf("finding", "Review finding", "A defect that a model found in the change"),
  claim: ruleOf("claim", "Cited claim", "A claim that a model made about this code"),
};

function ruleOf(name: string, title: string, what: string) {
  return {
    id: `tribunal/${name}`,
    shortDescription: { text: title },
    fullDescription: { text: `${what}. Its quote was checked against the file.` },
    help: { text: "A checked quote shows that the text exists, not that the claim follows." },
  };
}

/** SARIF 2.1.0: one result for each claim that was not struck down and that has a place. */
export function sarifLog(verdict: Verdict) {
  const rule = verdict.protocol === "review" ? rules.finding : rules.claim;
  const changed = verdict.protocol === "review" ? verdict.change.files : [];
  // Code scanning refuses a whole log for one result that has no location.
  const placed = findingsOf(verdict)
    .filter(isAlive)
    .flatMap((finding) => {
      const [place, ...related] = placesOf(finding, changed);
      return place ? [{ finding, place, related }] : [];
    });
  const fingerprintOf = fingerprinter();

  const results = placed.toSorted(inFileOrder).map(({ finding, place, related }) => ({
    ruleId: rule.id,
    ruleIndex: 0,
    level: levelOf(finding),
    message: messageOf(finding, place),
    locations: [{ physicalLocation: physicalLocation(place) }],
    relatedLocations: related.map((other, at) => ({
      id: at + 1,
      physicalLocation: physicalLocation(other),
    })),
    partialFingerprints: { primaryLocationLineHash: fingerprintOf(place) },
    properties: propertiesOf(finding),
  }));
  const warnings = verdict.warnings.map((text) => ({ level: "warning", message: plain(text) }));
  const ownChecks = verdict.ownChecks.map((check) => ({
    level: check.passed ? "note" : "warning",
    message: plain(ownCheckText(check)),
  }));

  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: "Tribunal", version: ownVersion(), rules: [rule] } },
        invocations: [
          { executionSuccessful: true, toolExecutionNotifications: [...warnings, ...ownChecks] },
        ],
        results,
        properties: { run: verdict.run, protocol: verdict.protocol, outcome: verdict.outcome },
      },
    ],
  };
}

/** A red team's findings are those that are left after merging, at the judge's severity. */
function findingsOf(verdict: Verdict): readonly Reportable[] {
  if (verdict.protocol !== "debate" || verdict.result.kind !== "risks") return verdict.claims;
  const { findings, chains } = verdict.result;
  return [...findings, ...chains].flatMap(({ id, severity, seats }) =>
    verdict.claims
      .filter((item) => item.id === id)
      .map((item) => ({ ...item, severity, seats, scenario: item.details.scenario })),
  );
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
function levelOf({ severity, standing = "confirmed" }: Reportable): "error" | "warning" | "note" {
  if (!severity || severity < 3) return "note";
  return severity > 3 && standing === "confirmed" ? "error" : "warning";
}

function messageOf(finding: Reportable, place: Place) {
  const { id, seats, claim, scenario, severity, standing, status, why, proof } = finding;
  const worth = `${standing ?? statusWords(status)}${severity ? `, ${severityWord(severity)}` : ""}`;
  const paragraphs = [
    claim,
    scenario && `Scenario: ${scenario}`,
    proof && proofText(proof),
    place.note,
    `${id}, by ${listOf(seats)}: ${worth}. ${why ?? ""}`.trim(),
  ];
  return plain(paragraphs.filter(Boolean).join("\n\n"));
}

/** In a SARIF message, brackets make links and braces placeholders. Some viewers also take HTML. */
function plain(text: string): { text: string } {
  const escaped = inert(text).replace(/[\\[\]]|<(?=[a-z/!?])/gi, "\\$&");
  return { text: escaped.replace(/[{}]/g, "$&$&") };
}

function propertiesOf({ id, seats, status, standing, severity }: Reportable) {
  return { claim: id, seats, status, standing, severity };
}
