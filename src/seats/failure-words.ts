import { stripVTControlCharacters } from "node:util";
import { resetTime, statedWaitMs } from "./reset-time.ts";
import type { FailureKind, SeatFailure } from "./seat.ts";

/** A limit that lifts sooner than this is a rate limit; one that lasts longer is a quota. */
const LONG_WAIT_MS = 120_000;
const DEFAULT_WAIT_MS = 2000;
const MAX_WORDS = 500;

/** The next step holds for a run, `doctor` and `eval` alike. Front ends add their own commands. */
const advice = {
  "not-installed": ["The seat was not found", "Install it."],
  auth: ["The login or key was not accepted", "Log in again, or correct the key."],
  quota: ["The usage limit is reached", "Wait until it resets, or use another seat."],
  "rate-limit": ["The vendor is limiting requests", "Wait a minute."],
  "wrong-model": [
    "The model is not available",
    "Name one that this account can use, as SEAT:MODEL.",
  ],
  refused: ["The request was refused", "Reword the brief, or use another seat."],
  truncated: [
    "The answer was cut off",
    "If it recurs, narrow the brief or use a model with higher limits.",
  ],
  malformed: ["The answer could not be used", "If it recurs, use another seat."],
  empty: ["The seat ended without an answer", "If it recurs, use another seat."],
  timeout: ["No answer came in time", "If the seat is only slow, allow it longer."],
  crashed: ["The call failed", "If it recurs, check the network and the vendor's status page."],
  blind: ["It could not read the files", "Run `tribunal doctor --read-test`, or use another seat."],
  unconfined: ["It cannot be kept from your files here", "Use another seat."],
  budget: ["Going on could pass --max-cost", "Raise --max-cost."],
} satisfies Record<FailureKind, [cause: string, next: string]>;

/** Matches what any of the patterns matches, in any letter case. */
export function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"), "i");
}

const noCredit = anyOf(
  /credit balance|(?:insufficient|out of|no|not enough) (?:credits?|funds|balance)/,
  /payment required|used all available credits|spending limit|billing hard limit/,
);
const overQuota = anyOf(
  /insufficient_quota|quota (?:is |was |has been )?(?:exceeded|exhausted|reached)/,
  /(?:exceeded|exhausted|reached|hit) your [\w -]{0,30}(?:quota|capacity|usage limit|allowance)/,
  /hit your (?!rate)[\w -]{0,20}limit|(?:usage|daily|weekly|monthly)[ _]limit[\w ]{0,12}reached/,
);

const tooLong = anyOf(
  /context[ _](?:length|window|size)|prompt is too long|request[ _]too[ _]large/,
  /maximum (?:prompt length|number of tokens)|input exceeds the maximum length/,
);

/** In order: the first that fits decides. A bare number could be a line of a stack trace. */
const signs: [FailureKind, RegExp][] = [
  ["quota", anyOf(noCredit, overQuota)],
  [
    "auth",
    anyOf(
      /(?:status|http|error|code)\W{1,3}401\b|\bunauthori[sz]ed\b|unauthenticated/,
      /authentication[ _](?:failed|error|required)|not (?:logged|signed) in|not authenticated/,
      /(?:invalid|incorrect|missing|expired)[ _](?:x-)?api[ _-]key|api key (?:not valid|is missing)/,
      /please (?:run \/login|(?:log|sign) ?in)|(?:token|session|login) (?:has |is )?expired/,
    ),
  ],
  [
    "rate-limit",
    anyOf(
      /(?:status|http|error|code)\W{1,3}429\b|too many requests|resource[\w ]{1,10}exhausted/,
      /rate[ _-]?limit(?:ed\b|[ _](?:error|exceeded|reached|hit))/,
      /(?:exceed\w*|hit) [\w' ]{0,20}rate limit/,
    ),
  ],
  [
    "wrong-model",
    anyOf(
      /model_?not_?found|(?:unknown|invalid|unsupported) model|issue with the selected model/,
      /\bmodels?\b.{0,80}(?:does not exist|not found|not supported)/,
      /\bmodels?\b.{0,80}(?:no longer (?:available|supported)|retired|decommissioned|deprecated and)/,
    ),
  ],
  [
    "refused",
    anyOf(
      /\bI(?: can(?:['’]t|not)| won['’]t|(?: a|['’])m (?:unable|not able) to) (?:help|assist|comply)/,
      /content[ _](?:filter|policy)|violat\w+ (?:our|the) usage polic|blocked (?:by|due to) safety/,
    ),
  ],
];

/** A failure of this kind, with the vendor's words, if any, and the usual next step. */
export function failure(kind: FailureKind, words = ""): SeatFailure {
  const [cause, next] = advice[kind];
  const said = tidy(words);
  if (!said) return { kind, message: `${cause}.`, next };
  return { kind, message: `${cause}: ${said}`, words: said, next };
}

/** What a vendor's message says went wrong, if it is one of the known troubles. */
export function failureFromWords(text: string): SeatFailure | undefined {
  const lines = stripVTControlCharacters(text).split("\n");
  for (const [kind, sign] of signs) {
    const index = lines.findLastIndex((line) => sign.test(line));
    if (index < 0) continue;
    // The reset time may stand on a line of its own.
    const line = lines[index] ?? "";
    const start = Math.max(0, line.search(sign) - MAX_WORDS / 2);
    const words = [line.slice(start), ...lines.slice(index + 1, index + 4)].join("\n");
    return kind === "quota" || kind === "rate-limit" ? limitReached(words) : failure(kind, words);
  }
  return undefined;
}

/** What an HTTP error means. `retryAfterMs` is set where asking again may help. */
export function failureFromStatus(
  status: number,
  words: string,
  retryAfterMs?: number,
): SeatFailure {
  const said = words.includes(String(status)) ? words : `${words} (HTTP ${status})`;
  if (status === 402 || noCredit.test(words)) return creditGone(said);
  if (status === 429 || overQuota.test(words)) {
    const limit = limitReached(said, retryAfterMs);
    const wait = retryAfterMs ?? statedWaitMs(words) ?? DEFAULT_WAIT_MS;
    return limit.kind === "quota" ? limit : { ...limit, retryAfterMs: wait };
  }
  if (status === 401 || status === 403) return failure("auth", said);
  if (status === 404) return failure("wrong-model", said);
  if (status === 408 || status >= 500) {
    const wait = Math.min(retryAfterMs ?? DEFAULT_WAIT_MS, LONG_WAIT_MS);
    return { ...failure("crashed", said), retryAfterMs: wait };
  }
  // Google and xAI answer a wrong key with 400.
  return failureFromWords(said) ?? failure("crashed", said);
}

/** A request that the model has no room for. Asking again as it is cannot help. */
export function tooLarge(words: string, status = 400): SeatFailure | undefined {
  if (status !== 413 && (status >= 500 || !tooLong.test(words))) return undefined;
  return {
    ...failure("truncated", `the request is too large for the model: ${words}`),
    next: "Shorten the brief or the named files, or use a model with a larger context.",
  };
}

/** The length of the wait outranks the wording: Google calls its per-minute limit a quota. */
function limitReached(words: string, waitMs = statedWaitMs(words)): SeatFailure {
  const resetsAt = waitMs === undefined ? resetTime(words) : new Date(Date.now() + waitMs).toJSON();
  if (!resetsAt && noCredit.test(words)) return creditGone(words);
  const lasts = waitMs === undefined ? overQuota.test(words) : waitMs > LONG_WAIT_MS;
  if (!lasts) return failure("rate-limit", words);
  return resetsAt ? { ...failure("quota", words), resetsAt } : openEndedQuota(words);
}

/** With no reset time there is nothing to wait for. */
export function openEndedQuota(words?: string): SeatFailure {
  const next = "Check the account's plan and billing, or use another seat.";
  return { ...failure("quota", words), next };
}

function creditGone(words: string): SeatFailure {
  const message = `The account has no credit left: ${tidy(words)}`;
  return { kind: "quota", message, next: "Add credit to the account." };
}

/** One line of plain text, short enough to show. */
function tidy(words: string): string {
  const line = stripVTControlCharacters(words)
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
  return line.length > MAX_WORDS ? `${line.slice(0, MAX_WORDS)}…` : line;
}
