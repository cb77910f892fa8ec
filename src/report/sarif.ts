import { fingerprinter } from "../findings/fingerprint.ts";
import type { Place } from "../findings/place.ts";
import type { AnyVerdict } from "../hearing/verdict.ts";
import { ownVersion } from "../system/package.ts";
import { inert } from "./inert.ts";
import { ownCheckText } from "./own-checks.ts";
import {
  type Findings,
  levelOf,
  paragraphsOf,
  placedFindings,
  type Reportable,
} from "./placed-findings.ts";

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
export function sarifLog(verdict: AnyVerdict, findings: Findings) {
  const rule = findings.change ? rules.finding : rules.claim;
  const fingerprintOf = fingerprinter();

  const results = placedFindings(findings).map(({ finding, place, related }) => ({
    ruleId: rule.id,
    ruleIndex: 0,
    level: levelOf(finding),
    message: plain(paragraphsOf(finding, place).join("\n\n")),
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

/** In a SARIF message, brackets make links and braces placeholders. Some viewers also take HTML. */
function plain(text: string): { text: string } {
  const escaped = inert(text).replace(/[\\[\]]|<(?=[a-z/!?])/gi, "\\$&");
  return { text: escaped.replace(/[{}]/g, "$&$&") };
}

function propertiesOf({ id, seats, status, standing, severity }: Reportable) {
  return { claim: id, seats, status, standing, severity };
}

function physicalLocation({ path, startLine, endLine }: Place) {
  const uri = path.split("/").map(encodeURIComponent).join("/");
  return { artifactLocation: { uri, uriBaseId: "%SRCROOT%" }, region: { startLine, endLine } };
}
