import { z } from "zod";
import { Claim } from "../ledger/claim.ts";
import { Outcome } from "../ledger/outcome.ts";
import { failureKinds } from "../seats/seat.ts";
import { Price, SeatSpec } from "../seats/spec.ts";
import { Settings } from "./case.ts";
import { Remedy } from "./remedy.ts";

const Usage = z.object({
  inputTokens: z.number(),
  cachedTokens: z.number().optional(),
  outputTokens: z.number(),
});

export const Cost = z.object({
  usd: z.number().nullable(),
  basis: z.enum(["reported", "estimated", "unknown"]),
});

export type Cost = z.infer<typeof Cost>;

/** Why a run paused. */
export const Failure = z.object({
  seat: z.string().nullable(),
  kind: z.enum([...failureKinds, "waiting", "snapshot-changed", "store"]),
  message: z.string(),
  next: z.string().optional().describe("What to do outside Tribunal, such as logging in."),
  remedies: z.array(Remedy).optional().describe("The ways to go on with the run, the best first."),
  resetsAt: z.string().optional(),
  step: z.string().optional(),
  needsResend: z.boolean().optional().describe("Only `resume --resend` sends this call again."),
  prompt: z.string().optional().describe("For a manual seat: the file to take elsewhere."),
  chat: z
    .enum(["words", "files"])
    .optional()
    .describe("That prompt is for a chat window: words alone, or a step that may bring files."),
});

export type Failure = z.infer<typeof Failure>;

/** What the user changed when resuming. */
export const Amendment = z.object({
  settings: Settings.partial(),
  drop: z.array(z.string()),
  replace: z.array(z.object({ old: z.string(), spec: SeatSpec })),
  resend: z.boolean(),
  /** By seat: prices that the config has given since the run began. */
  prices: z.record(z.string(), Price).optional(),
});

export type Amendment = z.infer<typeof Amendment>;

const event = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({ type: z.literal(type), at: z.string(), ...shape });

/** `call` is unique in the run, and names the files of its prompt and answer. */
const call = { call: z.string(), seat: z.string(), step: z.string() };
const spent = {
  model: z.string().optional(),
  usage: Usage.optional(),
  cost: Cost,
  /** What counts against `--max-cost`. It is more than `cost` if a request told no usage. */
  charged: z.number().optional(),
};

export const JournalEvent = z.discriminatedUnion("type", [
  event("started", { format: z.number(), run: z.string(), seats: z.array(z.string()) }),
  event("amended", Amendment.shape),
  /** `couldCost` is what the call counts for against `--max-cost`, should it never end. */
  event("sent", { ...call, key: z.string(), couldCost: z.number().optional() }),
  event("reserved", { call: z.string(), couldCost: z.number() }),
  event("spawned", { pid: z.number(), started: z.string(), marker: z.string().optional() }),
  event("activity", { ...call, text: z.string() }),
  event("answered", {
    ...call,
    ...spent,
    key: z.string(),
    answer: z.unknown(),
    hurried: z.boolean().optional(),
  }),
  event("failed", { ...call, ...spent, kind: z.enum(failureKinds), message: z.string() }),
  /** The snapshot was unchanged after the answers so far. */
  event("sealed", {}),
  /** The snapshot changed while these calls ran. */
  event("voided", { keys: z.array(z.string()) }),
  /** Any other effect: checked citations, a check's output. */
  event("recorded", { key: z.string(), value: z.unknown() }),
  event("claims", {
    claims: z.array(Claim.pick({ id: true, seats: true, claim: true, status: true })),
  }),
  event("note", { text: z.string() }),
  event("deviated", { kind: z.string(), seat: z.string().nullable(), message: z.string() }),
  event("paused", { failures: z.array(Failure) }),
  event("interrupted", {}),
  event("finished", { outcome: Outcome }),
]);

export type JournalEvent = z.infer<typeof JournalEvent>;
export type EventOf<Type extends JournalEvent["type"]> = Extract<JournalEvent, { type: Type }>;

export type NewEvent = {
  [Type in JournalEvent["type"]]: Omit<EventOf<Type>, "at">;
}[JournalEvent["type"]];

export function eventsOf<Type extends JournalEvent["type"]>(
  events: readonly JournalEvent[],
  type: Type,
): EventOf<Type>[] {
  return events.filter((candidate): candidate is EventOf<Type> => candidate.type === type);
}
