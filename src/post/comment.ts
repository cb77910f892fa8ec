import { hasPassed } from "../ledger/citation.ts";
import { proofOf } from "../ledger/proof.ts";
import { severityWord } from "../ledger/severity.ts";
import { fixText, standingText } from "../protocols/review/finding-view.ts";
import type { Finding } from "../protocols/review/verdict.ts";
import { citedLines, placeOf } from "../report/citation-text.ts";
import { clipped, commentLine } from "../report/comment-text.ts";
import { codeSpan, fenced, ticksAround } from "../report/markdown.ts";
import { proofText } from "../report/proof-text.ts";
import { type Marker, type State, writeMarker } from "./marker.ts";

/** GitHub takes 65,536 characters in a body. */
export const MOST_BODY_CHARACTERS = 60_000;
const MOST_CODE_CHARACTERS = 8000;
const MOST_LISTED = 3;

type Part = string | false | null | undefined;

export const paragraphs = (...parts: Part[]) => parts.filter(Boolean).join("\n\n");

const folded = (title: string, ...parts: Part[]) =>
  paragraphs(`<details><summary>${title}</summary>`, ...parts, "</details>");

export function findingComment(finding: Finding, marker: Marker, suggested?: string[]): string {
  const head = paragraphs(
    writeMarker(marker),
    `**${worthOf(finding)}:** ${commentLine(finding.claim)}`,
  );
  const body = paragraphs(head, explanation(finding, suggested));
  return body.length <= MOST_BODY_CHARACTERS ? body : head;
}

export function worthOf({ severity, standing }: Finding): string {
  const word = severityWord(severity).replace(/^./, (letter) => letter.toUpperCase());
  return standing === "confirmed" ? word : `${word}, ${standing}`;
}

/** How it is known and how to mend it, with the evidence folded. */
export function explanation(finding: Finding, suggested?: string[]): string {
  const { proof, fix, why } = finding;
  const known = [proof && proofText(proof), standingText(finding)].filter(Boolean).join(" ");
  const suggestion = suggested && suggestionBlock(suggested);
  return paragraphs(
    commentLine(known),
    fix && commentLine(fixText(fix)),
    suggestion,
    !suggestion && fix?.patch && !fix.problem && folded("Patch", code(fix.patch, "diff")),
    folded("Proof", ...evidenceOf(finding), !known.includes(why) && commentLine(why)),
  );
}

/** Every byte is kept: what stands here is written into the file. */
function suggestionBlock(lines: readonly string[]): string | undefined {
  const text = lines.map((line) => `${line}\n`).join("");
  const ticks = ticksAround(text, 3);
  return text.length <= MOST_CODE_CHARACTERS ? `${ticks}suggestion\n${text}${ticks}` : undefined;
}

const code = (text: string, language = "") => fenced(clipped(text, MOST_CODE_CHARACTERS), language);

function evidenceOf({ scenario, citations, checks, proof, moves }: Finding): Part[] {
  const quotes = citations
    .filter(hasPassed)
    .slice(0, MOST_LISTED)
    .flatMap((citation) => [
      `Quote checked at ${codeSpan(placeOf(citation))}${citation.removed ? ", removed" : ""}:`,
      code(
        citedLines(citation)
          .lines.map(({ text }) => text)
          .join("\n"),
      ),
    ]);
  const script = checks.find((wager) => proofOf(wager).result === proof?.result)?.check;
  const attacks = moves.filter(({ move }) => move === "attack").slice(0, MOST_LISTED);
  return [
    scenario && commentLine(`Scenario: ${scenario}`),
    ...quotes,
    script && commentLine(`This script prints "${script.expect}" if the defect is there:`),
    script && code(script.script, script.language === "node" ? "js" : script.language),
    ...attacks.map(({ seat, reason }) => commentLine(`${seat} disagrees: ${reason}`)),
  ];
}

const CLOSINGS: Record<Exclude<State, "open">, (commit: string) => string> = {
  fixed: (commit) => `**Fixed in ${commit}.**`,
  "looks-fixed": (commit) =>
    `**Looks fixed in ${commit}.** Its lines have changed, and the review no longer reports it.`,
  dismissed: () => "**Dismissed.**",
  withdrawn: (commit) => `**Withdrawn in the review of ${commit}.**`,
};

/** What a comment becomes once its finding no longer stands. GitHub keeps the earlier text. */
export function closedComment(
  marker: Marker,
  state: keyof typeof CLOSINGS,
  commit: string,
  why = "",
) {
  return paragraphs(
    writeMarker({ ...marker, state }),
    `${CLOSINGS[state](commit.slice(0, 7))} ${commentLine(why)}`.trim(),
    `> ${commentLine(marker.claim)}`,
  );
}
