import { foreseeCost } from "../seats/cost.ts";
import { failure } from "../seats/failure-words.ts";
import type { SeatSpec } from "../seats/spec.ts";
import { answerSchema } from "./answer-schema.ts";
import { chargesOf, countCalls, SMOKE_TEST, totalCharged } from "./budget.ts";
import type { LiveRun } from "./live-run.ts";
import { Pause } from "./pause.ts";
import type { Account } from "./purse.ts";
import type { Question } from "./question.ts";

/** Pauses the run if this call would pass `--max-calls`. */
export function admitCall({ case: { settings }, journal }: LiveRun, { seat, step }: Question) {
  const { maxCalls = Infinity } = settings;
  if (step === SMOKE_TEST || countCalls(journal.events) < maxCalls) return;
  const message = `Its ${step} call would pass --max-calls ${maxCalls}.`;
  const next = "Raise --max-calls.";
  throw new Pause({ seat, step, kind: "budget", message, next, remedies: ["maxCalls"] });
}

/** Sets aside what the call needs to start, or pauses the run if `--max-cost` has no room. */
export async function admitCost(
  { case: { settings }, journal }: LiveRun,
  account: Account,
  spec: SeatSpec,
  { seat, step, schema }: Question,
  prompt: string,
): Promise<void> {
  const foreseen = (await foreseeCost(spec, { prompt, schema: answerSchema(schema) })) ?? 0;
  // An API seat asks before each request. Any other may well cost what it has cost before.
  const earlier = spec.kind === "api" ? [] : chargesOf(journal.events);
  const own = earlier.filter((charge) => charge.seat === seat).map(({ usd }) => usd);
  const couldCost = Math.max(foreseen, ...own);
  if ((await account.reserve(couldCost, couldCost)) !== undefined) return;

  const message =
    `Its ${step} call could cost $${couldCost.toFixed(2)} and pass the limit of ` +
    `$${settings.maxCost}; up to $${totalCharged(journal.events).toFixed(2)} is spent or under way.`;
  throw new Pause({ ...failure("budget"), seat, step, message });
}
