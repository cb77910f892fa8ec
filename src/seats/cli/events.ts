import type { z } from "zod";
import { anyOf, failure, failureFromStatus, failureFromWords, tooLarge } from "../failure-words.ts";
import type { SeatFailure } from "../seat.ts";

/** The events of a known shape, from JSON lines or one JSON array. All else is passed over. */
export function eventsIn<Event>(text: string, shape: z.ZodType<Event>): Event[] {
  const whole = parseJson(text);
  const values = whole === undefined ? text.split("\n").flatMap(parseJson) : [whole].flat();
  return values.flatMap((value) => shape.safeParse(value).data ?? []);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The last message that holds JSON: a model may add a closing remark after its answer. */
export function answerAmong(messages: string[]): string {
  return messages.findLast((text) => /\{\s*"/.test(text)) ?? messages.at(-1) ?? "";
}

/** The model that wrote most. A CLI may also ask a small one for a route or a title. */
export function mainModel(outputTokens: [model: string, tokens: number][]): string | undefined {
  return outputTokens.toSorted(([, a], [, b]) => a - b).at(-1)?.[0];
}

const cutOff = anyOf(
  /max_(?:output_)?tokens|output token max|finish[ _]reason/,
  /stream (?:disconnected|ended)|unexpected EOF|decoding response body|\bterminated\b/,
  /connection (?:reset|was closed)|ECONNRESET/,
);
const nothingSaid = /empty response|no response was returned/i;

/** What an error that a CLI itself reported means. */
export function vendorFailure(report: string, status?: number | null): SeatFailure {
  const words = serversWords(report);
  const oversized = tooLarge(words, status || undefined);
  if (oversized) return oversized;
  // The CLI does its own retrying, so the hearing is not asked to.
  const { retryAfterMs: _, ...known } = status
    ? failureFromStatus(status, words)
    : (failureFromWords(words) ?? failure("crashed", words));
  if (known.kind !== "crashed" || status) return known;
  if (nothingSaid.test(words)) return failure("empty", words);
  const isCutOff = cutOff.test(words) && !/connection refused/i.test(words);
  return isCutOff ? failure("truncated", words) : known;
}

/** CLIs wrap the server's error in JSON of their own. Its code and its message are what tell. */
function serversWords(report: string): string {
  const quoted = /(?:"(?:message|detail)":|^Internal error:)\s*("(?:\\.|[^"\\])*")/.exec(
    report,
  )?.[1];
  const message = quoted && parseJson(quoted);
  if (typeof message !== "string") return report;
  const code = /"code":\s*"(\w+)"/.exec(report)?.[1];
  return code ? `${message} (${code})` : message;
}
