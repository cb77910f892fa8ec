import { type Trial, whatItDid } from "../../ledger/check.ts";
import { hasFailed, hasPassed } from "../../ledger/citation.ts";
import type { ExaminedClaim, Flag, Move, Statement } from "../../ledger/claim.ts";
import { evidence, text } from "../../report/blocks.ts";
import { covers, placeOf } from "../../report/citation-text.ts";
import { mainPlace } from "../../report/gist.ts";
import { capitalised, listOf } from "../../report/phrases.ts";
import { statusWords } from "../../report/status-tones.ts";
import type { Block, ClaimBlock } from "../../report/view.ts";
import { fileOf, wagerBlocks, wagerNote } from "./wager-view.ts";

const flagWords: Record<Flag, string> = {
  struck: "one quote failed",
  unsupported: "the clerk found that its lines do not show it",
  stale: "its lines have changed since",
  "past-cap": "past the limit on claims",
};

const moveWords: Record<Move["move"], string> = {
  attack: "disagrees",
  concede: "agrees",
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
}

/** A claim of the ledger with its evidence and all that happened to it. */
export function claimBlock(claim: ExaminedClaim, docket: Docket): ClaimBlock {
  const isContested = claim.status === "surviving-dissent";
  const otherWords = claim.statements.filter((other) => other.claim !== claim.claim);
  const moves = claim.moves.filter(
    (move) => move.move !== "keep" || (isContested && move.reason) || move.citations.length > 0,
  );
  return {
    kind: "claim",
    id: claim.id,
    status: claim.status,
    heading: [statusWords(claim.status), ...mainPlace(claim.citations)],
    text: claim.claim,
    notes: [
      ...claim.checks.flatMap(wagerNote),
      [whoHolds(claim, "Claimed"), ...doubtsOf(claim)].join(" "),
      ...(isContested ? cheapestTest(claim) : []),
    ],
    byline: bylineOf(claim),
    blocks: [
      ...(claim.scenario ? [text(`Scenario: ${claim.scenario}`)] : []),
      ...otherWords.map((other) => text(`In ${other.seat}'s words (${other.id}): ${other.claim}`)),
      ...evidence(claim.citations),
      ...claim.statements.flatMap(secondLookBlocks),
      ...moves.flatMap((move) => moveBlocks(move, claim, docket)),
      ...claim.checks.flatMap(wagerBlocks),
    ],
  };
}

function bylineOf({ position, decisive, confidence, round, seats, conflicts }: ExaminedClaim) {
  return [
    decisive && position !== undefined && `decisive for "${position}"`,
    seats.length === 1 && `confidence ${confidence}`,
    round > 0 && `new in round ${round}`,
    conflicts.length > 0 && `against ${listOf(conflicts)}`,
  ].filter((phrase) => phrase !== false);
}

/** As in "Found by gpt; opus agrees." A seat's last move is the one that counts. */
export function whoHolds({ seats, moves }: ExaminedClaim, verb: "Found" | "Claimed"): string {
  const last = [...new Map(moves.map((move) => [move.seat, move])).values()];
  const told = (move: Move["move"], one: string, many = one) => {
    const who = last.filter((made) => made.move === move && !made.ground).map(({ seat }) => seat);
    return who.length > 0 ? [`${listOf(who)} ${who.length === 1 ? one : many}`] : [];
  };
  const clauses = [
    `${verb} by ${listOf(seats)}${seats.length > 1 ? ", each alone" : ""}`,
    ...told("concede", "agrees", "agree"),
    ...told("attack", "disagrees", "disagree"),
    ...last.filter(({ ground }) => ground).map(whoDidWhat),
    ...told("withdraw", "withdrew it"),
  ];
  return `${clauses.join("; ")}.`;
}

const basisWords = {
  artifact: "No quote backs it.",
  assumption: "It is an assumption.",
  external: "It rests on outside knowledge, which was not checked.",
  speculative: "It is speculation.",
};

function doubtsOf(claim: ExaminedClaim): string[] {
  const { status, basis, citations } = claim;
  if (status === "dropped") return ["What it quotes is not in the files."];
  return [...(citations.some(hasPassed) ? [] : [basisWords[basis]]), ...flagsOf(claim)];
}

export const flagsOf = ({ flags }: ExaminedClaim) =>
  flags.map((flag) => `${capitalised(flagWords[flag])}.`);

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

const whoDidWhat = ({ seat, move, ground }: Move) =>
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

/** Only a clause can finish the sentence. A seat may also have named a test, or a sight. */
export function cheapestTest({ checks, falsifier }: ExaminedClaim): string[] {
  const words = falsifier.trim();
  if (checks.some(({ result }) => result === "waiting") || !words) return [];
  const isClause = /^\p{Ll}/u.test(words);
  return [isClause ? `This is wrong if ${words}` : `What would show it wrong: ${words}`];
}

/** The scripts of a ledger, as files for the run's folder. */
export function checkFiles(claims: readonly ExaminedClaim[]): Record<string, { text: string }> {
  const wagers = claims.flatMap(({ checks }) => checks);
  return Object.fromEntries(wagers.map((wager) => [fileOf(wager), { text: wager.check.script }]));
}
