import { z } from "zod";
import type { Brief } from "../../brief/brief.ts";
import type { Hearing } from "../../hearing/hearing.ts";
import { hasPassed, weighEvidence } from "../../ledger/citation.ts";
import type { Protocol } from "../protocol.ts";
import { committeeAlternatives } from "./alternatives.ts";
import { propose, type Revised, revise } from "./candidates.ts";
import { chair } from "./chair.ts";
import { Stakes } from "./gate.ts";
import { rank } from "./rankings.ts";
import { reasonsFor } from "./reasons.ts";
import { TieRule } from "./tie-rule.ts";
import {
  type Candidate,
  type CommitteeRuling,
  CommitteeVerdict,
  type Decision,
  type Ranking,
} from "./verdict.ts";
import { committeeAccount } from "./view.ts";

const Rules = z.object({
  margin: z.number(),
  tieRule: TieRule,
  stakes: Stakes.optional(),
  keepTranscript: z.boolean(),
});

export type CommitteeRules = z.infer<typeof Rules>;

async function hear(
  hearing: Hearing,
  brief: Brief,
  rules: CommitteeRules,
): Promise<CommitteeRuling> {
  const proposed = await propose(hearing, brief);
  const revised = await revise(hearing, brief, proposed);
  const rankings = await rank(hearing, brief, revised);

  const { candidates, reasons } = revised;
  const { margin, tieRule, stakes } = rules;
  const papers = { criteria: brief.criteria, margin, tieRule, stakes, candidates, rankings };
  const decision = chair(papers, hearing.choice);
  return {
    outcome: decision.rule === "unresolved" ? "human-call" : "decided",
    position: positionOf(decision, candidates),
    ...decision,
    margin,
    candidates,
    rankings,
    claims: reasons,
    warnings: [...(hearing.hasFiles ? ungrounded(revised) : []), ...rankings.flatMap(misquoted)],
    rounds: 3,
    stopped: "A committee has three rounds.",
  };
}

function positionOf({ rule, chosen, parts }: Decision, candidates: Candidate[]): string | null {
  const winners = candidates.filter(({ id }) => chosen.includes(id));
  const words =
    rule === "compatible synthesis"
      ? winners.flatMap((c) => c.parts.filter(({ id }) => parts.includes(id)).map((p) => p.text))
      : winners.map(({ decision }) => decision);
  return [...new Set(words)].join("\n") || null;
}

function ungrounded({ candidates, reasons }: Revised): string[] {
  return candidates
    .filter(({ id }) => !reasonsFor(reasons, id).some(({ citations }) => citations.some(hasPassed)))
    .map(({ id, seat }) => `${seat} showed no evidence: no reason for ${id} has a checked quote.`);
}

/** A score cannot be dropped as a reason can, since the totals would no longer compare. */
function misquoted({ seat, scores, violations }: Ranking): string[] {
  const findings = [...scores, ...violations];
  const { length } = findings.filter(({ citations }) => weighEvidence(citations) === "failed");
  const share = `${length} of ${seat}'s ${findings.length} scores and charges`;
  return length > 0 ? [`The quotes failed for ${share}. The chair still counted them.`] : [];
}

export const committee: Protocol<CommitteeRules, CommitteeRuling, CommitteeVerdict> = {
  Verdict: CommitteeVerdict,
  account: committeeAccount,
  alternatives: committeeAlternatives,
  Rules,
  seats: { least: 2, most: 2 },
  mostCalls: (seats) => 3 * seats,
  isOpen: ({ rule }) => rule === "unresolved",
  choices: ({ candidates }) => candidates.map(({ id }) => id),
  keeps: ({ keepTranscript }) => (keepTranscript ? undefined : ["decision.md", "verdict.json"]),
  hear,
};
