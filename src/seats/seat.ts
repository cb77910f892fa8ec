export const failureKinds = [
  "not-installed",
  "auth",
  "quota",
  "rate-limit",
  "timeout",
  "wrong-model",
  "empty",
  "truncated",
  "malformed",
  "refused",
  "crashed",
  "budget",
  "blind",
  "unconfined",
] as const;

export type FailureKind = (typeof failureKinds)[number];

/** One model, however it is reached. Each call is fresh: a seat remembers nothing. */
export interface Seat {
  readonly name: string;
  /** Who trained the model, such as `anthropic`. */
  readonly family: string;
  /** The model asked for. If another one answers, the call fails as `wrong-model`. */
  readonly model?: string;
  ask(request: SeatRequest): Promise<SeatReply>;
}

export interface SeatRequest {
  /** The protocol's step, such as `position` or `clerk`. */
  step: string;
  /** The whole prompt. It ends with the answer's schema, so it is enough by itself. */
  prompt: string;
  /** JSON Schema of the answer, within OpenAI's strict mode. */
  schema: Record<string, unknown>;
  /** The read-only snapshot; an empty folder when `reads` is false. */
  cwd: string;
  /** Whether the step may read files at all. */
  reads: boolean;
  /** What the user asked to be read first, relative to `cwd`. */
  files: readonly string[];
  /** The user's folders, which a seat's sandbox must hide wherever they lie. */
  apart?: readonly string[];
  /** Aborts at the deadline, or when the run is interrupted. */
  signal: AbortSignal;
  /** Set under `--max-cost`. A seat that cannot go on within it fails as `budget`. */
  budget?: CallBudget;
  /** Tells the live view what the seat is doing, as in "reading src/cart.js". */
  onActivity(text: string): void;
  /**
   * Names a process group to end if Tribunal is killed during the call. `marker` is a `NAME=value`
   * that only this call's processes have in their environment.
   */
  onSpawn(pid: number, marker?: string): void;
}

/** One call's way to the run's money, in US dollars. */
export interface CallBudget {
  /** What this call may still spend, if the calls under way are to get equal parts. */
  share(): number;
  /**
   * Sets the call's share aside for what is sent next, but at least `least` and at most `most`.
   * It may wait for other seats' requests to end. Gives the amount, or nothing if there is no room.
   */
  reserve(least?: number, most?: number): Promise<number | undefined>;
  /** Says what the request cost, and frees the rest. If that is not known, all of it counts. */
  settle(usd: number | undefined): void;
}

export type SeatReply = SeatAnswer | SeatFailure;

export interface SeatAnswer {
  kind: "answer";
  /** Not yet an answer: the hearing holds it against the step's schema. */
  text: string;
  /** The model that answered, if the vendor told. */
  model?: string;
  usage?: Usage;
  /** Output beside the text, such as stderr. It is read only when the text fails the schema. */
  diagnostics?: string;
  /** The seat wanted to read on, and was told to answer because the budget was near its end. */
  hurried?: boolean;
}

export interface SeatFailure {
  kind: FailureKind;
  /** The cause, with the vendor's own words. */
  message: string;
  /** Those words alone. */
  words?: string;
  /** What the user can do about it. */
  next?: string;
  /** When a quota resets, as an ISO time. */
  resetsAt?: string;
  /** Set when the same request may succeed after this wait. The hearing does the retrying. */
  retryAfterMs?: number;
  usage?: Usage;
}

export interface Usage {
  /** Those read from a cache or written to one included. */
  inputTokens: number;
  cachedTokens?: number;
  cacheWriteTokens?: number;
  outputTokens: number;
  /** Only when the vendor reported it. */
  usd?: number;
  /** The requests that this is the sum of. Each is priced by itself, as a long one costs more. */
  requests?: Usage[];
}
