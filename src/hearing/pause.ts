import type { Failure } from "./events.ts";

/** Unwinds a protocol that cannot go on yet. Resuming is running it again. */
export class Pause extends Error {
  readonly failures: readonly Failure[];

  constructor(...failures: Failure[]) {
    super(failures.map(({ message }) => message).join(" "));
    this.failures = failures;
  }
}

/** Lets every task finish, so that no paid call is lost, and then pauses for all that failed. */
export async function finishAll<T>(tasks: readonly Promise<T>[]): Promise<T[]> {
  const results = await Promise.allSettled(tasks);
  const errors = results.flatMap((result) => (result.status === "rejected" ? [result.reason] : []));
  if (errors.length === 0) return Promise.all(tasks);

  const pauses = errors.filter((error) => error instanceof Pause);
  if (pauses.length < errors.length) throw errors.find((error) => !(error instanceof Pause));
  throw new Pause(...pauses.flatMap(({ failures }) => failures));
}
