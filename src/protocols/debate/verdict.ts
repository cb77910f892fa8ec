import { z } from "zod";
import { Envelope, Ruling } from "../../hearing/verdict.ts";
import { modeNames } from "./declaration.ts";
import { Item, Marks } from "./item.ts";

const Ids = z.array(z.string());

const Debater = z.object({
  seat: z.string(),
  role: z.string(),
  holds: z.enum(["for", "against"]).optional().describe("In a steelman: its own view."),
});

const Judgement = z.object({
  seat: z.string(),
  first: z.string().nullable().describe("The side that it read first, where there are sides."),
  scores: z.array(
    z.object({
      id: z.string(),
      marks: Marks,
      score: z.number(),
      rating: z.string().optional(),
      remark: z.string().optional().describe("The judge's own sentence."),
      restsOn: Ids.optional(),
    }),
  ),
  same: z.array(Ids),
});

const Undecided = z
  .enum(["flipped", "tied", "no-evidence"])
  .nullable()
  .describe("Why there is no winner.");

export const Contest = z.object({
  kind: z.literal("contest"),
  sides: z.array(
    z.object({
      side: z.string(),
      total: z.number().describe("The mean of `totals`, and the sum of the counted scores."),
      totals: z.array(z.number()).describe("One for each judgement."),
      counted: Ids.describe("The arguments that are in a total, the strongest first."),
    }),
  ),
  undecided: Undecided,
  unsupported: Ids.describe("Arguments with no passed citation, or whose lines show nothing."),
});

const Inquiry = z.object({
  kind: z.literal("inquiry"),
  assumptions: z.array(
    z.object({ question: z.string(), rating: z.enum(["confirmed-risk", "unresolved", "safe"]) }),
  ),
  answered: Ids,
  open: Ids,
  nextSteps: Ids.describe("The items whose `nextStep` is worth taking, in order."),
  quality: z.array(z.object({ seat: z.string(), marks: Marks })),
});

const Risk = z.object({ id: z.string(), severity: z.number().int(), seats: z.array(z.string()) });
const BySeverity = z.record(z.enum(["critical", "high", "medium", "low", "info"]), z.number());

const Risks = z.object({
  kind: z.literal("risks"),
  findings: z.array(Risk).describe("Merged, the most severe first."),
  chains: z.array(Risk),
  counts: BySeverity,
  mitigations: Ids.describe("In order: findings, and chains that no earlier step breaks."),
  attackers: z.array(z.object({ seat: z.string(), unique: BySeverity, points: z.number() })),
});

const Synthesis = z.object({
  kind: z.literal("synthesis"),
  picks: z.array(z.string().nullable()).describe("The best in each judgement; null for a tie."),
  undecided: Undecided,
});

const Postmortem = z.object({
  kind: z.literal("postmortem"),
  timeline: Ids,
  rootCause: z.string().nullable(),
  otherCauses: Ids.describe("What another investigator holds to be the root cause."),
  contributing: Ids,
  missed: Ids.default([]).describe("Why the fault was not seen sooner."),
  stillOpen: Ids.default([]).describe("The gaps that a fix has left."),
  fixes: z.object({ immediate: Ids, preventive: Ids, detective: Ids }),
  investigators: z.array(z.object({ seat: z.string(), marks: Marks })),
});

const Result = z.discriminatedUnion("kind", [Contest, Inquiry, Risks, Synthesis, Postmortem]);

/** What every debate leaves, a tiebreak's too. */
export const Proceedings = Ruling.extend({
  claims: z.array(Item),
  debaters: z.array(Debater),
  judgements: z.array(Judgement),
});

export const DebateRuling = Proceedings.extend({
  mode: z.enum(modeNames),
  winner: z.string().nullable().describe("`for` or `against`; in a synthesis, an item's id."),
  result: Result,
});

export const DebateVerdict = Envelope.extend({
  protocol: z.literal("debate"),
  ...DebateRuling.shape,
});

export type Debater = z.infer<typeof Debater>;
export type Judgement = z.infer<typeof Judgement>;
export type Result = z.infer<typeof Result>;
export type ResultOf<Name extends Result["kind"]> = Extract<Result, { kind: Name }>;
export type Proceedings = z.infer<typeof Proceedings>;
export type DebateRuling = z.infer<typeof DebateRuling>;
export type DebateVerdict = z.infer<typeof DebateVerdict>;
