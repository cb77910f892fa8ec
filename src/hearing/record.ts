import { z } from "zod";
import { Outcome } from "../ledger/outcome.ts";
import { failureKinds } from "../seats/seat.ts";
import { SMOKE_TEST, sum } from "./budget.ts";
import { type Case, Checkout } from "./case.ts";
import { Cost, eventsOf, type JournalEvent } from "./events.ts";

export const Deviation = z.object({
  kind: z.string(),
  seat: z.string().nullable(),
  message: z.string(),
  claims: z.array(z.string()).optional().describe("What a seat that left the run had claimed."),
});

export type Deviation = z.infer<typeof Deviation>;

const spending = {
  tokens: z.object({ input: z.number(), output: z.number() }).nullable(),
  cost: Cost.describe("If `basis` is unknown, `usd` is only the part that is known."),
};

const CallRecord = z.object({
  call: z.string(),
  seat: z.string(),
  step: z.string(),
  sentAt: z.string(),
  seconds: z.number().nullable(),
  result: z.enum(["answered", "unanswered", ...failureKinds]),
  model: z.string().nullable(),
  ...spending,
});

const SeatRecord = z.object({
  name: z.string(),
  family: z.string(),
  manual: z.boolean().describe("Its answers were handed in, so its family is the user's word."),
  roles: z.array(z.string()).describe("`seat`, or an office. None, if it left the run."),
  asked: z.string().nullable().describe("Null for the seat's own default."),
  served: z.array(z.string()).describe("Empty if the vendor did not tell."),
  calls: z.number().int(),
  ...spending,
});

/** Who was asked, who answered, and what it cost. */
export const RunRecord = z.object({
  project: z.string(),
  ...Checkout.shape,
  openedAt: z.string(),
  seats: z.array(SeatRecord),
  log: z.array(CallRecord).describe("Every call, smoke tests included."),
  ...spending,
  notes: z.array(z.string()),
  demo: z
    .boolean()
    .optional()
    .describe("Its answers are stored examples, and in no model's record."),
  failOn: z.array(Outcome).optional().describe("The outcomes on which the command exits 1."),
});

export type RunRecord = z.infer<typeof RunRecord>;
type CallRecord = z.infer<typeof CallRecord>;

export function recordOf(kase: Case, events: readonly JournalEvent[]): RunRecord {
  const log = logOf(events);
  const { specs, sitting, roles } = kase.seating;
  const seats = specs.map(({ name, family, model, kind }) => {
    const own = log.filter(({ seat }) => seat === name);
    const offices = Object.keys(roles).filter((role) => roles[role] === name);
    return {
      name,
      family,
      manual: kind === "manual",
      roles: sitting.includes(name) ? ["seat", ...offices] : offices,
      asked: model ?? null,
      served: [...new Set(own.flatMap((call) => call.model ?? []))],
      calls: own.filter(({ step }) => step !== SMOKE_TEST).length,
      ...totalOf(own),
    };
  });
  const { openedAt, notes, settings } = kase;
  return {
    project: kase.snapshot.project,
    ...Checkout.parse(kase.checkout ?? {}),
    openedAt,
    seats,
    log,
    ...totalOf(log),
    notes,
    demo: kase.demo,
    failOn: settings.failOn,
  };
}

export function logOf(events: readonly JournalEvent[]): CallRecord[] {
  const endings = [...eventsOf(events, "answered"), ...eventsOf(events, "failed")];
  return eventsOf(events, "sent").map(({ call, seat, step, at }) => {
    const ending = endings.find((event) => event.call === call);
    const { usage, model = null, cost = { usd: null, basis: "unknown" } as const } = ending ?? {};
    return {
      call,
      seat,
      step,
      sentAt: at,
      seconds: ending ? (Date.parse(ending.at) - Date.parse(at)) / 1000 : null,
      result: !ending ? "unanswered" : ending.type === "failed" ? ending.kind : "answered",
      model,
      tokens: usage ? { input: usage.inputTokens, output: usage.outputTokens } : null,
      cost,
    };
  });
}

/** A total is only as sure as its least sure part. */
export function totalOf(calls: readonly Pick<CallRecord, "tokens" | "cost">[]) {
  const counts = calls.flatMap(({ tokens }) => tokens ?? []);
  const prices = calls.flatMap(({ cost }) => cost.usd ?? []);
  const bases = calls.map(({ cost }) => cost.basis);
  const tokens = {
    input: sum(counts.map((t) => t.input)),
    output: sum(counts.map((t) => t.output)),
  };
  const cost: Cost = {
    usd: prices.length > 0 || calls.length === 0 ? sum(prices) : null,
    basis: (["unknown", "estimated"] as const).find((basis) => bases.includes(basis)) ?? "reported",
  };
  return { tokens: counts.length > 0 ? tokens : null, cost };
}
