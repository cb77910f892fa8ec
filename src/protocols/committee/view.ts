import { hasPassed } from "../../ledger/citation.ts";
import { aside, evidence, quote, section, text, under } from "../../report/blocks.ts";
import { bracketedPlaces } from "../../report/citation-text.ts";
import { gistOf, mainPlace } from "../../report/gist.ts";
import { listOf } from "../../report/phrases.ts";
import type { Account, Block, ClaimBlock } from "../../report/view.ts";
import { rubricInBrief, rubricResult, scoreGrounds } from "./rubric-view.ts";
import type { Candidate, CommitteeVerdict, Reason } from "./verdict.ts";

const WHY_A_COMMITTEE =
  "A committee fits one choice among defensible options, under a rubric fixed in advance. Its members read each other before they ranked, so their agreement is not independent, and is no proof.";

export function committeeAccount(verdict: CommitteeVerdict): Account {
  const { candidates, chosen, brief } = verdict;
  const isFork = chosen.length === 0;
  const inPlay = candidates.filter(({ id }) => isFork || chosen.includes(id));
  const forEach = (blocksOf: (candidate: Candidate) => Block[]) =>
    inPlay.flatMap((c) => (inPlay.length > 1 ? under(`For ${c.id}`, blocksOf(c)) : blocksOf(c)));

  const reasons = forEach((candidate) => reasonsOf(verdict, candidate).map(reasonBlock));
  const passedOver = candidates.filter((candidate) => !inPlay.includes(candidate));
  const setAside = verdict.claims.filter(({ status }) => status !== "open");
  const useCase = `Use case: ${brief.useCase?.replace(/\.$/, "") ?? "not stated"}.`;
  return {
    title: "Committee",
    headline: headlineOf(verdict),
    tone: isFork ? "caution" : "good",
    basis: verdict.reason,
    lead: [...decisionOf(verdict, inPlay), ...(isFork ? ownTieRule(verdict) : [])],
    digest: [
      ...forEach((one) => reasonsOf(verdict, one).slice(0, 3).map(reasonBlock).map(gistOf)),
      ...rubricInBrief(verdict),
      ...under("Before you act", forEach(adviceOf)),
      ...under("Dissent", dissentOf(verdict)),
    ],
    next: isFork
      ? candidates.map(({ id }) => [
          `Choose ${id}, which calls no model`,
          `tribunal resume ${verdict.run} --choose ${id}`,
        ])
      : [],
    sections: [
      ...section("Before you act", forEach(adviceOf)),
      ...section("Rubric result", rubricResult(verdict)),
      ...section("Strongest reasons", reasons, "None stands."),
      ...section("Dissent", dissentOf(verdict)),
      ...section(
        "Not chosen",
        passedOver.flatMap((candidate) => inBrief(verdict, candidate)),
      ),
      ...section("What changed", candidates.flatMap(changeOf)),
      ...section("Grounds for the scores", scoreGrounds(verdict)),
      ...section("Reasons that were withdrawn or dropped", setAside.map(reasonBlock)),
      ...section("Why a committee", [text(`${useCase} ${WHY_A_COMMITTEE}`)]),
    ],
    files: { "decision.md": "report" },
  };
}

function headlineOf({ rule, chosen, position }: CommitteeVerdict): string {
  if (rule === "unresolved") return "Your call: A or B.";
  if (rule === "compatible synthesis") return `Decided (${rule}): parts of both.`;
  return `Decided (${rule}): ${chosen.length > 1 ? "A and B are one decision." : position}`;
}

function decisionOf({ rule, parts }: CommitteeVerdict, inPlay: readonly Candidate[]): Block[] {
  const [winner, second] = inPlay;
  if (winner && !second)
    return [text(`${winner.id}, by ${winner.seat}, in parts:`), partList(winner.parts)];
  if (rule !== "compatible synthesis") return inPlay.flatMap(candidateBlocks);
  const all = inPlay.flatMap((candidate) => candidate.parts);
  const left = all.filter(({ id }) => !parts.includes(id));
  return [
    partList(all.filter(({ id }) => parts.includes(id))),
    aside("Nobody scored this combination. What follows is about A and B as wholes."),
    ...under("Left out", left.length > 0 ? [partList(left)] : []),
    ...under("The candidates", inPlay.map(decisionQuote)),
  ];
}

const decisionQuote = ({ id, seat, decision }: Candidate) => quote(decision, `${id}, by ${seat}`);

const candidateBlocks = (candidate: Candidate) => [
  decisionQuote(candidate),
  partList(candidate.parts),
];

function partList(parts: Candidate["parts"]): Block {
  return { kind: "facts", rows: parts.map(({ id, text }) => [id, text]) };
}

const ownTieRule = ({ brief }: CommitteeVerdict) =>
  brief.tieRule ? [text(`Your tie rule: ${brief.tieRule}`)] : [];

/** Checked reasons first, and among them those for the criteria that weigh most. */
function reasonsOf({ claims, brief }: CommitteeVerdict, { id }: Candidate): Reason[] {
  const weight = (reason: Reason) =>
    brief.criteria.find(({ name }) => name === reason.criterion)?.weight ?? 0;
  const checked = (reason: Reason) => Number(reason.citations.some(hasPassed));
  return claims
    .filter(({ candidate, status }) => candidate === id && status === "open")
    .toSorted((a, b) => checked(b) - checked(a) || weight(b) - weight(a));
}

/** A candidate that lost, with its reasons but not their lines. */
function inBrief(verdict: CommitteeVerdict, candidate: Candidate): Block[] {
  const items = reasonsOf(verdict, candidate).map(
    ({ id, criterion, claim, citations }) =>
      `${id}, ${criterion}: ${claim}${bracketedPlaces(citations) || " (unverified)"}`,
  );
  const reasons: Block[] = items.length > 0 ? [{ kind: "list", items }] : [];
  return [...candidateBlocks(candidate), ...under("Its reasons", reasons)];
}

function reasonBlock(reason: Reason): ClaimBlock {
  const { id, status, claim, seats, criterion, citations, round, moves } = reason;
  const doubt =
    status === "dropped"
      ? "What it quotes is not in the files."
      : status === "open" && !citations.some(hasPassed) && "No quote backs it.";
  return {
    kind: "claim",
    id,
    status,
    heading: [criterion, ...mainPlace(citations)],
    text: claim,
    notes: doubt ? [doubt] : [],
    byline: [listOf(seats), ...(round > 1 ? ["new in the revision"] : [])],
    blocks: [...evidence(citations), ...moves.map((move) => text(`Withdrawn: ${move.reason}`))],
  };
}

function changeOf(candidate: Candidate): Block[] {
  const { id, seat, proposal, changed, couldCombine } = candidate;
  const rows: [string, string][] = [
    ["Proposed alone", proposal.decision],
    ["Its weakness", candidate.weaknessOfOwn],
    ["Best of the other", candidate.bestCaseForOther],
    ["Worst of the other", candidate.weaknessOfOther],
    ["Changed", changed],
    ["Could combine", couldCombine ?? "Nothing."],
  ];
  return under(`${id}, by ${seat}`, [{ kind: "facts", rows }]);
}

function dissentOf({ candidates, rankings, chosen }: CommitteeVerdict): Block[] {
  const outranked = rankings.filter(({ first }) => chosen.length !== 1 || first !== chosen[0]);
  return [
    ...outranked.map(({ seat, first }) => text(`${seat} ranked ${first} first.`)),
    ...candidates.flatMap(({ seat, disagreement }) =>
      disagreement
        ? [quote(disagreement, `${seat}, on what was still in dispute after round 2`)]
        : [],
    ),
  ];
}

function adviceOf({ nextStep, failureTest, tradeOffs, unresolvedFacts }: Candidate): Block[] {
  const rows: [string, string][] = [
    ["Next step", nextStep],
    ["Failure test", failureTest],
    ...tradeOffs.map((words): [string, string] => ["Trade-off", words]),
    ...unresolvedFacts.map((words): [string, string] => ["Unknown", words]),
  ];
  return [{ kind: "facts", rows }];
}
