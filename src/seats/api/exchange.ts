import { setTimeout as sleep } from "node:timers/promises";
import { LEAST_OUTPUT_TOKENS, sumOf } from "../cost.ts";
import { failure } from "../failure-words.ts";
import type { SeatFailure, SeatRequest, Usage } from "../seat.ts";
import { cutPrompt, failureOfTurn, isUnbilled } from "./api-failure.ts";
import { type Connection, has, learnFrom } from "./connection.ts";
import { MOST_OUTPUT_TOKENS } from "./dialects.ts";
import type { Meter } from "./meter.ts";
import type { Transcript } from "./transcript.ts";
import { type Turn, type TurnRequest, takeTurn } from "./turn.ts";

const MOST_REPEATS = 3;
const OUTPUT_LIMIT = /max_?(?:output_?|completion_?)?tokens/i;

type Offer = Pick<TurnRequest, "tools" | "toolChoice" | "schema">;

/** Sends the requests of one call: each within the budget, and again if the server was busy. */
export function openExchange(
  connection: Connection,
  transcript: Transcript,
  meter: Meter | undefined,
  { signal, onActivity }: SeatRequest,
) {
  const { dialect } = connection;
  const requests: Usage[] = [];
  let mostOutput = MOST_OUTPUT_TOKENS;

  async function sendOnce(offer: Offer): Promise<Turn | SeatFailure> {
    const limit = await meter?.admit(transcript.mostTokens(), mostOutput);
    if (meter && limit === undefined) return failure("budget");
    if (signal.aborted) {
      meter?.settle("unbilled");
      return failure("timeout");
    }

    const { tools } = offer;
    const schema = has(connection, "structuredOutput") ? offer.schema : undefined;
    const { messages } = transcript;
    const maxOutputTokens = limit ?? dialect.maxOutputTokens;
    const turn = await takeTurn(dialect, { ...offer, schema, messages, maxOutputTokens, signal });
    if (turn.usage) requests.push(turn.usage);
    // A stream that broke may have told only the start of its usage.
    const told = turn.error === undefined && turn.ending !== "unfinished" ? turn.usage : undefined;
    meter?.settle(isUnbilled(turn) ? "unbilled" : told);

    if (signal.aborted) return failure("timeout");
    if (told && transcript.showsCut(told)) return cutPrompt(told, connection);
    if (turn.ending === "length" && limit && limit < mostOutput) return failure("budget");
    const failed = failureOfTurn(turn, connection);
    if (!failed || turn.hasBegun) return failed ?? turn;

    // The limit on output is the budget's own, and no list tells how high a model's may be.
    const isOverLimit = failed.kind === "truncated" || OUTPUT_LIMIT.test(failed.words ?? "");
    if (isOverLimit && isUnbilled(turn) && limit && limit > LEAST_OUTPUT_TOKENS) {
      mostOutput = Math.max(LEAST_OUTPUT_TOKENS, Math.floor(limit / 2));
      return sendOnce(offer);
    }
    const offered = { structuredOutput: Boolean(schema), tools: Boolean(tools) };
    return learnFrom(failed, offered, connection);
  }

  /** The hearing repeats a call's first request. Past that, it would pay for all the reading again. */
  async function send(offer: Offer): Promise<Turn | SeatFailure> {
    for (let repeats = 1; ; repeats++) {
      const result = await sendOnce(offer);
      if (!("kind" in result) || transcript.messages.length === 1) return result;
      const { retryAfterMs, ...failed } = result;
      if (retryAfterMs === undefined || repeats > MOST_REPEATS) return failed;

      onActivity(`retrying (${failed.kind})`);
      await sleep(retryAfterMs * repeats, undefined, { signal }).catch(() => {});
      if (signal.aborted) return failure("timeout", failed.message);
    }
  }

  return { send, usage: () => sumOf(requests) };
}
