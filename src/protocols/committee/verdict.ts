import { z } from "zod";
import { Envelope, Ruling } from "../../hearing/verdict.ts";
import { CheckedCitation } from "../../ledger/citation.ts";
import { Claim } from "../../ledger/claim.ts";

const Label = z.enum(["A", "B"]).describe("A is the first member's candidate, B the second's.");

const Reason = Claim.extend({ candidate: Label, criterion: z.string() });

const Proposal = z.object({
  decision: z.string(),
  tradeOffs: z.array(z.string()),
  failureTest: z.string().describe("What would show the decision wrong."),
  unresolvedFacts: z.array(z.string()),
});

const Candidate = Proposal.extend({
  id: Label,
  seat: z.string(),
  parts: z.array(z.object({ id: z.string(), text: z.string() })),
  nextStep: z.string(),
  proposal: Proposal.describe("What the member proposed before it read the other's."),
  bestCaseForOther: z.string(),
  weaknessOfOwn: z.string(),
  weaknessOfOther: z.string(),
  changed: z.string(),
  couldCombine: z.string().nullable(),
  disagreement: z.string().nullable(),
});

const finding = { candidate: Label, evidence: z.string(), citations: z.array(CheckedCitation) };

const Ranking = z.object({
  seat: z.string(),
  order: z.array(Label).describe("The order in which this member saw the candidates."),
  scores: z.array(z.object({ ...finding, criterion: z.string(), score: z.number() })),
  violations: z.array(z.object({ ...finding, constraint: z.string() })),
  first: Label,
  objection: z.string().describe("The member's best objection to its own rank."),
  sameDecision: z.boolean(),
  combinable: z.array(z.string()).describe("Ids of parts."),
});

const Decision = z.object({
  rule: z.enum([
    "by disqualification",
    "unanimous",
    "weighted-score decision",
    "compatible synthesis",
    "human-adjudicated",
    "unresolved",
  ]),
  reason: z.string().describe("How the rule applied, or why none did."),
  chosen: z
    .array(Label)
    .describe("None at a fork. Both for a synthesis, or for one in two wordings."),
  parts: z.array(z.string()).describe("Ids of the parts that make up the decision."),
  totals: z.record(Label, z.number()).describe("Both members' weighted scores, of 1,000."),
  disqualified: z.array(Label),
});

export const CommitteeRuling = Ruling.extend({
  position: z.string().nullable().describe("The decision, in the members' own words."),
  ...Decision.shape,
  margin: z.number(),
  candidates: z.array(Candidate),
  rankings: z.array(Ranking),
  claims: z.array(Reason),
});

export const CommitteeVerdict = Envelope.extend({
  protocol: z.literal("committee"),
  ...CommitteeRuling.shape,
});

export type Label = z.infer<typeof Label>;
export type Reason = z.infer<typeof Reason>;
export type Proposal = z.infer<typeof Proposal>;
export type Candidate = z.infer<typeof Candidate>;
export type Ranking = z.infer<typeof Ranking>;
export type Decision = z.infer<typeof Decision>;
export type CommitteeRuling = z.infer<typeof CommitteeRuling>;
export type CommitteeVerdict = z.infer<typeof CommitteeVerdict>;
