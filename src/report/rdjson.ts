import type { Place } from "../findings/place.ts";
import { hasPassed } from "../ledger/citation.ts";
import { commentLine } from "./comment-text.ts";
import {
  type Findings,
  levelOf,
  paragraphsOf,
  placedFindings,
  type Reportable,
} from "./placed-findings.ts";
import { suggestionOf } from "./suggestion.ts";

const SEVERITIES = { error: "ERROR", warning: "WARNING", note: "INFO" };

/** Reviewdog's diagnostic format. It posts each message as Markdown. */
export function rdjson(findings: Findings) {
  const diagnostics = placedFindings(findings).map(({ finding, place, related }) => {
    const suggestion = suggestionAt(finding, place);
    const fix =
      finding.fix && `Fix (${finding.fix.tested ? "" : "not "}tested): ${finding.fix.summary}`;
    const paragraphs = [...paragraphsOf(finding, place), ...(fix ? [fix] : [])];
    return {
      message: paragraphs.map((paragraph) => commentLine(paragraph)).join("\n\n"),
      // Hosts apply a suggestion to the lines of its comment.
      location: { path: place.path, range: suggestion?.range ?? rangeOf(place) },
      severity: SEVERITIES[levelOf(finding)],
      ...(suggestion && { suggestions: [suggestion] }),
      related_locations: related.map((other) => ({
        location: { path: other.path, range: rangeOf(other) },
      })),
    };
  });
  return { source: { name: "Tribunal" }, diagnostics };
}

function rangeOf({ startLine, endLine = startLine }: Pick<Place, "startLine" | "endLine">) {
  return { start: { line: startLine }, end: { line: endLine } };
}

/** Only where the finding's own excerpt shows the very lines that the fix replaces. */
function suggestionAt({ fix, citations }: Reportable, { path, startLine, endLine = 0 }: Place) {
  const suggestion = suggestionOf(fix);
  if (!suggestion || !`/${suggestion.path}`.endsWith(`/${path}`)) return undefined;
  const { first, last, before, after } = suggestion;
  const isShown = citations
    .filter((one) => hasPassed(one) && !one.removed && one.path === path)
    .some(({ excerpt }) =>
      before.every((line, at) => excerpt?.lines[first + at - excerpt.firstLine] === line),
    );
  if (!isShown || first > endLine || last < startLine) return undefined;
  return { range: rangeOf({ startLine: first, endLine: last }), text: after.join("\n") };
}
