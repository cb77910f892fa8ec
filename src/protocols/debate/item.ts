import { z } from "zod";
import { Words } from "../../hearing/answer-schema.ts";
import { hasPassed } from "../../ledger/citation.ts";
import { Claim } from "../../ledger/claim.ts";

const Kind = z.enum([
  "argument",
  "response",
  "question",
  "answer",
  "attack",
  "chain",
  "proposal",
  "hybrid",
  "finding",
  "root-cause",
  "fix",
  "review-point",
]);

/** What an item may say besides its claim. Each mode asks for some of these. */
export const Details = z.object({
  move: z.enum(["attack", "concede"]),
  severity: z.number().int().min(1).max(5),
  why: Words,
  asks: z.enum(["assumption", "clarifying", "evidence", "viewpoint", "consequence", "meta"]),
  assumption: z.string().nullable(),
  unanswerable: z.boolean(),
  nextStep: z.string().nullable(),
  scenario: Words,
  mitigation: Words,
  changes: z.array(Words),
  tradeOffs: z.array(Words),
  complexity: z.enum(["low", "medium", "high"]),
  when: Words,
  horizon: z.enum(["immediate", "preventive", "detective"]),
});

export const Marks = z.record(z.string(), z.number());

/** One thing that a debater said: an argument, a rebuttal, a question, a proposal and so on. */
export const Item = Claim.extend({
  kind: Kind,
  role: z.string(),
  details: Details.partial().describe("The rest of its author's words."),
  answers: z.string().optional().describe("The item that it responds to, or builds on."),
  restsOn: z.array(z.string()).describe("Further items that it names."),
  relayedAs: z.string().optional().describe("The id under which seats saw it."),
  marks: Marks.optional().describe("The judge's, as the mean of all judgements."),
  score: z.number().optional().describe("Zero without a passed citation."),
  sameAs: z.string().optional().describe("The item that says the same, and speaks for both."),
}).meta({ id: "DebateItem" });

export type Kind = z.infer<typeof Kind>;
export type Details = z.infer<typeof Details>;
export type Marks = z.infer<typeof Marks>;
export type Item = z.infer<typeof Item>;

/** Only such an item can score, or be a winner's point, a finding or a root cause. */
export const isGrounded = ({ citations }: Pick<Item, "citations">) => citations.some(hasPassed);

export const isInPlay = ({ status }: Item) => status !== "dropped";

/** A reply belongs to the item that it answers, so it is never merged with another. */
export const canRepeat = ({ kind }: Item) => kind !== "response" && kind !== "answer";

export const ofKind = (items: readonly Item[], ...kinds: Kind[]) =>
  items.filter(({ kind }) => kinds.includes(kind));

/** The items that speak for themselves, without those that repeat them. */
export const distinct = (items: readonly Item[]) => items.filter(({ sameAs }) => !sameAs);

/** An item and all that say the same. */
export const groupOf = (items: readonly Item[], item: Item) => [
  item,
  ...items.filter(({ sameAs }) => sameAs === item.id),
];

export const bestFirst = (items: readonly Item[]) =>
  items.toSorted((a, b) => (b.score ?? 0) - (a.score ?? 0));

export const idsOf = (items: readonly { id: string }[]) => items.map(({ id }) => id);
