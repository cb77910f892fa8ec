import { APICallError, JSONParseError, TypeValidationError } from "ai";
import { z } from "zod";
import { MASK } from "../../evidence/secrets.ts";
import { formatBytes, limits } from "../../system/limits.ts";
import { failure, failureFromStatus, failureFromWords, tooLarge } from "../failure-words.ts";
import type { SeatFailure, Usage } from "../seat.ts";
import type { SpecOf } from "../spec.ts";
import { isLocal } from "./providers.ts";
import type { Turn } from "./turn.ts";

/** Where a request went, for the advice; and its key, to keep that out of it. */
export interface Endpoint {
  spec: SpecOf<"api">;
  url: URL;
  key?: { variable: string; value?: string };
}

/** Limits that last, whatever short wait comes with them. */
const LASTING = /insufficient_quota|PerDay/;

const BAD_OPTIONS = /^invalid \w+ provider options/;
const NEVER_CONNECTED = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UNREACH|CONNECT_TIMEOUT|CERT|_PRX_/;
/** A gateway gave up waiting, and the model behind it may have worked on. */
const GAVE_UP = [408, 504, 524];

/** An error within a stream has no HTTP status, only a name or a code. */
const Described = z.object({
  message: z.string().catch(""),
  type: z.string().catch(""),
  code: z.union([z.string(), z.number()]).catch(""),
  statusCode: z.number().optional().catch(undefined),
  cause: z.unknown().optional(),
});
/** OpenRouter's own message is "Provider returned error". The provider's is here. */
const Relayed = z.object({ metadata: z.object({ raw: z.string() }) });
const RelayedError = z.object({ data: z.object({ error: Relayed }) });
const statusOfName: [RegExp, number][] = [
  [/rate_limit|quota/, 429],
  [/overloaded|api_error|server_error/, 500],
];

/** Why a turn gave neither an answer nor tool calls, if it did not. */
export function failureOfTurn(turn: Turn, endpoint: Endpoint): SeatFailure | undefined {
  if (turn.error !== undefined) return failureOfError(turn, endpoint);
  switch (turn.ending) {
    case "length":
      return failure("truncated", `the model reached its token limit (${turn.reason}).`);
    case "content-filter":
      return failure("refused", hideKey(turn.text, endpoint) || turn.reason);
    case "overflowed":
      return failure("truncated", `it passed the limit of ${formatBytes(limits.outputBytes)}.`);
    case "unfinished":
      return unfinished(turn.hasBegun, endpoint);
    case "error":
      return failure("crashed", `the model stopped with ${turn.reason ?? "an error"}.`);
    default:
      return undefined;
  }
}

/** Whether a request was turned away before any model worked on it. */
export function isUnbilled({ error, hasBegun }: Turn): boolean {
  const isTurnedAway = ({ statusCode = 0, code, message }: z.infer<typeof Described>) =>
    (statusCode >= 300 && !GAVE_UP.includes(statusCode)) ||
    NEVER_CONNECTED.test(String(code)) ||
    BAD_OPTIONS.test(message);
  return !hasBegun && causesOf(error).some(isTurnedAway);
}

export function cutPrompt({ inputTokens }: Usage, endpoint: Endpoint): SeatFailure {
  const message = `The server left out part of the prompt: it counted only ${inputTokens} tokens.`;
  return { kind: "truncated", message, next: contextAdvice(endpoint) };
}

function contextAdvice({ spec }: Endpoint): string {
  const remedy =
    spec.provider === "ollama"
      ? "Use a model with a larger context, or update Ollama"
      : "Give the server or the model a larger context";
  return `${remedy}. If it read too much, set the seat's \`contextTokens\` to what it holds.`;
}

function failureOfError({ error, hasBegun }: Turn, endpoint: Endpoint): SeatFailure {
  // The message of these would quote the event, which may be the model's private reasoning.
  if (TypeValidationError.isInstance(error) || JSONParseError.isInstance(error)) {
    const next = "If it recurs, check the address, and update Tribunal.";
    return { ...failure("crashed", "the server sent an event that cannot be read."), next };
  }

  const causes = causesOf(error);
  const [{ message = String(error), type = "", code = "", statusCode } = {}] = causes;
  const body = (APICallError.isInstance(error) && error.responseBody) || "";
  const relayed = RelayedError.safeParse(error).data?.data.error ?? Relayed.safeParse(error).data;
  const words = hideKey(wordsIn(relayed?.metadata.raw ?? body) ?? message, endpoint);

  // The effort is the only option that a user sets.
  if (BAD_OPTIONS.test(message)) {
    const refused = failure("crashed", `the API has no effort "${endpoint.spec.effort}".`);
    return { ...refused, next: "Correct the seat's `effort` in the config, as in low or high." };
  }

  const status = statusCode ?? statusNamed(`${type} ${code}`);
  if (status && status >= 300) {
    const headers = APICallError.isInstance(error) ? error.responseHeaders : undefined;
    const failed = failureOfStatus(status, words, `${body} ${code}`, waitOf(headers ?? {}, body));
    return { ...failed, next: adviceFor(failed, status, endpoint) ?? failed.next };
  }

  const codes = causes.map(({ code }) => code).join(" ");
  if (/without a finish reason|No output generated/.test(words))
    return unfinished(hasBegun, endpoint);
  if (hasBegun && /UND_ERR_SOCKET|ECONNRESET/.test(codes)) return unfinished(hasBegun, endpoint);

  const reason = hideKey(causes.findLast(({ message }) => message)?.message ?? words, endpoint);
  if (/Cannot connect|fetch failed/i.test(message)) return unreachable(reason, endpoint);
  return (
    tooLarge(reason) ??
    failureFromWords(words) ??
    failure("crashed", reason === words ? words : `${words}: ${reason}`)
  );
}

function failureOfStatus(
  status: number,
  words: string,
  body: string,
  waitMs?: number,
): SeatFailure {
  const oversized = tooLarge(words, status);
  if (oversized) return oversized;
  if (status === 403 && /flagged|moderation/i.test(words)) return failure("refused", words);
  const failed = failureFromStatus(status, words, waitMs);
  if (failed.kind !== "rate-limit" || !LASTING.test(body)) return failed;
  const next = "Check the account's plan and billing, or use another seat.";
  return { ...failure("quota", words), next };
}

function adviceFor({ kind, words = "" }: SeatFailure, status: number, endpoint: Endpoint) {
  const { spec, key, url } = endpoint;
  if (status < 400) return `${url.origin} redirects. Set the seat's address to where it leads.`;
  if (kind === "auth") {
    const variable = key?.variable ?? "a variable that the seat's `apiKeyEnv` names";
    return `Put a key that may use ${spec.model} in ${variable}.`;
  }
  if (kind === "truncated" && isLocal(spec)) return contextAdvice(endpoint);
  if (spec.provider === "openrouter" && /max.price/i.test(words))
    return "No seller is within the list price. Give the seat a higher `price` in the config.";
  if (kind !== "wrong-model") return undefined;
  if (spec.provider === "ollama") return `Run \`ollama pull ${spec.model}\`.`;
  if (spec.provider !== "compatible") return undefined;
  return "Check the seat's `model`, and its `baseUrl`, which usually ends in /v1.";
}

function unfinished(hasBegun: boolean, { url }: Endpoint): SeatFailure {
  const failed = hasBegun
    ? failure("truncated", "the stream ended before the model had finished.")
    : failure("empty", `${url.host} sent no stream of events.`);
  const suspect = hasBegun ? "the network and any proxy" : "that the address is the API's";
  return { ...failed, next: `If it recurs, check ${suspect}.` };
}

function unreachable(reason: string, { spec, url }: Endpoint): SeatFailure {
  const next =
    spec.provider === "ollama"
      ? "Start it with `ollama serve`, or correct OLLAMA_HOST."
      : "Check the network and any proxy, and that the server runs at that address.";
  return { ...failure("crashed", `${url.host} cannot be reached: ${reason}`), next };
}

function causesOf(error: unknown, depth = 5): z.infer<typeof Described>[] {
  const described = Described.safeParse(error).data;
  return described && depth > 0 ? [described, ...causesOf(described.cause, depth - 1)] : [];
}

function statusNamed(name: string): number | undefined {
  const digits = /\b[45]\d\d\b/.exec(name)?.[0];
  return digits ? Number(digits) : statusOfName.find(([pattern]) => pattern.test(name))?.[1];
}

/** The SDK knows one shape of error for each provider, and servers use many. */
function wordsIn(body: string): string | undefined {
  const quoted = ["message", "error", "detail"]
    .map((key) => new RegExp(String.raw`"${key}":\s*"((?:[^"\\]|\\.)+)"`).exec(body)?.[1])
    .find(Boolean);
  if (quoted) return quoted.replace(/\\n/g, " ").replace(/\\(["\\/])/g, "$1");
  return body.trimStart().startsWith("<") ? undefined : body.trim() || undefined;
}

/** From `Retry-After`, in seconds or as a date, or from Google's `RetryInfo`. */
function waitOf(headers: Record<string, string>, body: string): number | undefined {
  const stated = headers["retry-after"] ?? /"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1];
  const waits = [
    Number(headers["retry-after-ms"]),
    Number(stated) * 1000,
    Date.parse(stated ?? "") - Date.now(),
  ];
  const wait = waits.find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}

/** Servers quote a wrong key back. A stand-in such as `x` is no key, and would garble the words. */
function hideKey(words: string, { key }: Endpoint): string {
  return key?.value && key.value.length > 4 ? words.replaceAll(key.value, MASK) : words;
}
