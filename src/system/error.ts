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
  | "declined";

/** A problem that the user can mend: `message` names the cause, and `next` says what to do. */
export class TribunalError extends Error {
  override readonly name = "TribunalError";
  readonly code: ErrorCode;
  readonly next: string;

  constructor(code: ErrorCode, message: string, next: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
    this.next = next;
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
