import { type Trial, whatItDid } from "../../ledger/check.ts";
import { hasFailed, hasPassed } from "../../ledger/citation.ts";
import type { ExaminedClaim, Flag, Move, Statement } from "../../ledger/claim.ts";
import { aside, evidence, text } from "../../report/blocks.ts";
import { covers, placeOf } from "../../report/citation-text.ts";
import { listOf } from "../../report/phrases.ts";
import { statusWords } from "../../report/status-tones.ts";
import type { Block, ClaimBlock } from "../../report/view.ts";
import { fileOf, wagerBlocks } from "./wager-view.ts";

const flagWords: Record<Flag, string> = {
  struck: "one quote failed",
  unsupported: "the clerk found that its lines do not show it",
  stale: "its lines have changed since",
  "past-cap": "past the limit on claims",
};

const moveWords: Record<Move["move"], string> = {
  attack: "attacks",
  concede: "concedes",
  keep: "keeps it",
  withdraw: "withdraws it",
};

const groundWords = {
  wrong: "says that it is wrong",
  intended: "says that it is intended",
  old: "says that it is older than the change",
  minor: "says that it is minor",
};

export interface Docket {
  claims: readonly ExaminedClaim[];
  /** How many seats argued. */
  seats: number;
}

/** A claim of the ledger with its evidence and all that happened to it. */
export function claimBlock(
  claim: ExaminedClaim,
  docket: Docket,
  worth = statusWords(claim.status),
): ClaimBlock {
  const isContested = claim.status === "surviving-dissent";
  const otherWords = claim.statements.filter((other) => other.claim !== claim.claim);
  const moves = claim.moves.filter(
    (move) => move.move !== "keep" || (isContested && move.reason) || move.citations.length > 0,
  );
  return {
    kind: "claim",
    id: claim.id,
    status: claim.status,
    text: claim.claim,
    byline: bylineOf(claim, docket, worth),
    blocks: [
      ...(claim.scenario ? [text(`Scenario: ${claim.scenario}`)] : []),
      ...otherWords.map((other) => text(`In ${other.seat}'s words (${other.id}): ${other.claim}`)),
      ...evidence(claim.citations),
      ...claim.statements.flatMap(secondLookBlocks),
      ...moves.flatMap((move) => moveBlocks(move, claim, docket)),
      ...claim.checks.flatMap(wagerBlocks),
      ...(isContested ? cheapestTest(claim) : []),
    ],
  };
}

function bylineOf(claim: ExaminedClaim, { seats }: Docket, worth: string): string[] {
  const { status, position, decisive, basis, citations, confidence, round } = claim;
  const authors = listOf(claim.seats);
  const isShared = claim.seats.length > 1 && claim.seats.length < seats;
  const unverified = basis === "artifact" ? "unverified" : basis;
  return [
    isShared ? `${authors}: made independently by ${claim.seats.length} of ${seats}` : authors,
    worth,
    decisive && position !== undefined && `decisive for "${position}"`,
    claim.seats.length === 1 && `confidence ${confidence}`,
    round > 0 && `new in round ${round}`,
    status !== "dropped" && !citations.some(hasPassed) && unverified,
    claim.conflicts.length > 0 && `against ${listOf(claim.conflicts)}`,
    ...claim.flags.map((flag) => flagWords[flag]),
  ].filter((phrase) => phrase !== false);
}

const lookWords = {
  keep: "keeps it",
  withdraw: "withdraws it",
  old: "says that it is older than the change",
  unanswered: "gave no answer",
};

function slipOf(run: Trial): string {
  if (run.flaw) return run.flaw.kind === "flaky" ? "was flaky" : "did not test the project";
  return whatItDid(run);
}

function secondLookBlocks({ seat, secondLook }: Statement): Block[] {
  if (!secondLook) return [];
  const { move, reason, first } = secondLook;
  const slips = [
    ...first.citations.filter(hasFailed).map((one) => `its quote of ${placeOf(one)} failed`),
    ...(first.run ? [`its script ${slipOf(first.run)}`] : []),
  ];
  const said = `${seat} ${lookWords[move]}${reason ? `: ${reason}` : "."}`;
  return [text(`Second look, as ${listOf(slips)}. ${said}`)];
}

export const whoDidWhat = ({ seat, move, ground }: Move) =>
  `${seat} ${ground ? groundWords[ground] : moveWords[move]}`;

function moveBlocks(move: Move, claim: ExaminedClaim, { claims }: Docket): Block[] {
  const cause = { evidence: ", moved by checked evidence", argument: ", moved by argument alone" };
  // Seats knew the claims by other ids.
  const reason = move.reason.replace(
    /\bk\d+\b/g,
    (alias) => claims.find(({ relayedAs }) => relayedAs === alias)?.id ?? alias,
  );
  const isNew = (citation: Move["citations"][number]) =>
    !claim.citations.some((shown) => covers(shown, citation));
  const who = `${whoDidWhat(move)}${move.movedBy ? cause[move.movedBy] : ""}`;
  return [
    { kind: "text", text: reason ? `${who}: ${reason}` : `${who}.`, move: move.move },
    ...evidence(move.citations.filter(isNew)),
  ];
}

function cheapestTest({ checks, falsifier }: ExaminedClaim): Block[] {
  if (checks.some(({ result }) => result === "waiting") || !falsifier.trim()) return [];
  return [aside(`What would show it wrong: ${falsifier}`)];
}

/** The scripts of a ledger, as files for the run's folder. */
export function checkFiles(claims: readonly ExaminedClaim[]): Record<string, { text: string }> {
  const wagers = claims.flatMap(({ checks }) => checks);
  return Object.fromEntries(wagers.map((wager) => [fileOf(wager), { text: wager.check.script }]));
}
