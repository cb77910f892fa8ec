import { FRAME_TOKENS, LEAST_OUTPUT_TOKENS, type Tariff, worstCost } from "../cost.ts";
import type { CallBudget, Usage } from "../seat.ts";

/** What reading leaves room for: the request that calls the tools, then an answer after thought. */
const CALLING_TOKENS = 1000;
const ANSWER_TOKENS = 8000;

export type Meter = ReturnType<typeof openMeter>;

/** Holds the requests of one call to its budget. Each `input` is in tokens. */
export function openMeter(tariff: Tariff, budget: CallBudget) {
  const cost = (input: number, output: number) => worstCost(tariff, input, output);

  return {
    /** How many bytes the tools may return to the next request, with an answer likely still paid for. */
    roomToRead(input: number): number {
      const answering = input + CALLING_TOKENS + FRAME_TOKENS;
      const spare = budget.share() - cost(input, CALLING_TOKENS) - cost(answering, ANSWER_TOKENS);
      const perToken = cost(answering, 0) / answering;
      return perToken > 0 ? spare / perToken : Infinity;
    },

    /** Sets aside the most that a request can cost. Gives its limit on output, if it may be sent. */
    async admit(input: number, mostOutput: number): Promise<number | undefined> {
      const least = cost(input, Math.min(LEAST_OUTPUT_TOKENS, mostOutput));
      const most = cost(input, mostOutput);
      // A request that breaks off counts for all that it held, so it leaves half where it can.
      const ample = Math.max(cost(input, 2 * ANSWER_TOKENS), budget.share() / 2);
      const usd = await budget.reserve(least, Math.min(most, ample));
      if (usd === undefined) return undefined;
      if (usd >= most) return mostOutput;
      const forInput = cost(input, 0);
      return Math.floor((mostOutput * (usd - forInput)) / (most - forInput));
    },

    settle(usage: Usage | "unbilled" | undefined): void {
      budget.settle(usage === "unbilled" ? 0 : usage && (usage.usd ?? tariff(usage)));
    },
  };
}
