export type ErrorCode =
  /** A flag, option or argument is wrong. */
  | "usage"
  /** A file or text that the user gave cannot be used. */
  | "input"
  | "config"
  /** A stated limit was passed. */
  | "limit"
  /** The seats cannot hold this run. */
  | "seats"
  /** The store cannot be read or written, or holds no such run. */
  | "store"
  /** Another process holds the run. */
  | "busy"
  /** GitHub cannot be reached, or refuses. */
  | "github"
  | "declined";

/** A way out that a front end may word better than `next` does. */
type Remedy =
  /** A reply that was handed in does not fit its question. */
  | "answer-again"
  /** The checkout is too shallow. */
  | "fetch-history"
  /** The pull request's head is another commit. */
  | "review-head";

/** A problem that the user can mend: `message` names the cause, and `next` says what to do. */
export class TribunalError extends Error {
  override readonly name = "TribunalError";
  readonly code: ErrorCode;
  readonly next: string;
  readonly remedy?: Remedy;
  /** Added to the same command, these get past the problem. */
  readonly flags?: readonly string[];

  constructor(
    code: ErrorCode,
    message: string,
    next: string,
    options?: ErrorOptions & { remedy?: Remedy; flags?: readonly string[] },
  ) {
    super(message, options);
    this.code = code;
    this.next = next;
    if (options?.remedy) this.remedy = options.remedy;
    if (options?.flags) this.flags = options.flags;
  }
}

/** The `code` of a Node system error, such as `ENOENT`. */
export function systemCode(error: unknown): string | undefined {
  const isSystemError = error instanceof Error && "syscall" in error && "code" in error;
  return isSystemError ? String(error.code) : undefined;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
