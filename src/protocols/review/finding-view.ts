import { byNearness } from "../../evidence/change/cited-lines.ts";
import { showsDefect } from "../../ledger/proof.ts";
import { severityWord } from "../../ledger/severity.ts";
import { aside, evidence, text } from "../../report/blocks.ts";
import { mainPlace } from "../../report/gist.ts";
import { proofText } from "../../report/proof-text.ts";
import type { Block, ClaimBlock } from "../../report/view.ts";
import { cheapestTest, claimBlock, flagsOf, whoHolds } from "../examination/claim-view.ts";
import type { Finding, Fix, ReviewVerdict } from "./verdict.ts";

const ONE_SCRIPT = "A tested fix mends what one script shows, and no more. Run your own tests too.";

const tones = {
  confirmed: "bad",
  contested: "caution",
  unexamined: "neutral",
  dismissed: "muted",
} as const;

/** A finding: what it is, where, how it is known and how to mend it; and then all its history. */
export function findingBlock(finding: Finding, verdict: ReviewVerdict): ClaimBlock {
  const { id, statements, severity, citations, standing, proof, fix, why, history } = finding;
  const { change, since } = verdict;
  const block = claimBlock(finding, verdict);
  const ratings = statements
    .filter((made) => made.severity !== severity)
    .map((made) => `${made.seat} rates it ${severityWord(made.severity ?? severity)}`);
  const known = standingText(finding);
  const found = [
    proof && proofText(proof),
    known,
    ...flagsOf(finding).filter((one) => one !== why),
  ];
  const notes = finding.whenOpen ? [why] : [...found, ...newsOf(finding), fix && fixText(fix)];
  const untold = [whoHolds(finding, "Found"), why].filter((words) => !known?.includes(words));
  return {
    ...block,
    tone: tones[standing],
    heading: [
      severityWord(severity),
      ...(history === "fixed"
        ? placeThen(finding)
        : mainPlace(byNearness(change.files, citations))),
      ...(since && !finding.whenOpen ? [history === "new" ? "new" : "still open"] : []),
    ],
    notes: notes.flatMap((note) => note || []),
    command:
      fix?.patch && !finding.whenOpen
        ? `tribunal show ${verdict.run} ${id} --format patch`
        : undefined,
    byline: [history === "fixed" ? history : standing, ...block.byline, ...ratings],
    blocks: [
      ...(untold.length > 0 ? [aside(untold.join(" "))] : []),
      ...block.blocks,
      ...pastBlocks(finding),
      ...(standing === "contested" ? cheapestTest(finding).map(aside) : []),
      ...fixBlocks(fix),
    ],
  };
}

const placeThen = ({ place }: Finding) => (place ? [place.path] : []);

function newsOf({ dismissal, today }: Finding) {
  const lapsed =
    dismissal && `You dismissed it, but its lines have changed since: ${dismissal.because}`;
  return [lapsed, today];
}

function pastBlocks({ firstRun, rechecks = [] }: Finding): Block[] {
  return [
    ...(firstRun ? [aside(`It was found in run ${firstRun}.`)] : []),
    ...rechecks.flatMap(({ seat, status, reason, citations }) => [
      text(`${seat} now finds it ${status}. ${reason}`.trim()),
      ...evidence(citations),
    ]),
  ];
}

/** A serious finding with a proof needs no more words, unless a seat objects. */
export function standingText(finding: Finding): string | undefined {
  const { standing, why, moves, proof, decisive } = finding;
  const who = whoHolds(finding, "Found");
  const attacks = moves.filter(({ move }) => move === "attack");
  if (standing === "dismissed")
    return finding.old && proof?.result === "already-there" ? undefined : why;
  if (standing === "contested") {
    const isTold = attacks.length > 0 && (proof?.result ?? "none") === "none";
    return isTold ? `Contested. ${who}` : `Contested. ${who} ${why}`;
  }
  if (proof && showsDefect(proof)) {
    if (!decisive && finding.seats.length === 1) return why;
    return attacks.length > 0 ? `${who} ${why}` : undefined;
  }
  return standing === "confirmed" ? who : `${who} ${why}`;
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
    ...(fix.patch
      ? [text("The fix:"), { kind: "code", text: fix.patch, language: "diff" } as const]
      : []),
    ...(caveat ? [aside(caveat)] : []),
  ];
}
