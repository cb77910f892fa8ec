import { SMOKE_TEST, sum } from "../hearing/budget.ts";
import type { Settings } from "../hearing/case.ts";
import type { Failure } from "../hearing/events.ts";
import type { CaseFailure } from "./evaluation.ts";

export type Budget = Pick<Settings, "maxCalls" | "maxCost">;

/** One case, as far as the schedule cares. */
export interface Job {
  readonly id: string;
  /** Whether a seat failed at it under an earlier command. */
  readonly failedBefore: boolean;
  /** Goes on within this share of the budget. Returns why it paused, if it did. */
  work(share: Budget): Promise<readonly Failure[]>;
}

interface Terms extends Budget {
  concurrency: number;
  /** All that was spent, earlier commands included, apart from the work now under way. */
  spent(): { calls: number; usd: number };
  signal?: AbortSignal;
}

/** These may be about one question. Any other failure would meet the next case too. */
const OF_THE_CASE = ["timeout", "empty", "truncated", "malformed", "refused", "crashed"];
const MOST_FAILED_IN_A_ROW = 3;

/**
 * Works through the jobs, several at once, and returns why any is left. Each job under way holds
 * a share of what is left of the budget, so together they cannot pass it. Once a share proves too
 * small, the jobs go one by one, each with all that is left.
 */
export async function workThrough(jobs: readonly Job[], terms: Terms): Promise<CaseFailure[]> {
  // A case that always fails must not keep the others from their turn.
  const queue = jobs.toSorted((a, b) => Number(a.failedBefore) - Number(b.failedBefore));
  const running = new Map<Promise<void>, Budget>();
  const failures: CaseFailure[] = [];
  const errors: unknown[] = [];
  let failedInARow = 0;
  // The first goes alone, so that a bad login fails once and the smoke test is asked once.
  let pace: "first" | "together" | "one by one" | "stopped" = "first";

  function conclude(job: Job, hadAll: boolean, reasons: readonly Failure[]): void {
    const faults = reasons.filter(({ kind }) => kind !== "budget");
    failures.push(...faults.map((fault) => ({ ...fault, case: job.id })));
    if (reasons.length === 0) failedInARow = 0;
    else if (faults.length > 0 && !job.failedBefore) failedInARow++;

    if (pace === "stopped" || !faults.every(isOfTheCase) || failedInARow >= MOST_FAILED_IN_A_ROW) {
      pace = "stopped";
    } else if (reasons.length === 0 || faults.length > 0) {
      if (pace === "first") pace = "together";
    } else if (hadAll) {
      failures.push(overBudget(terms));
      pace = "stopped";
    } else {
      queue.unshift(job);
      pace = "one by one";
    }
  }

  function startNext(): boolean {
    const width = { first: 1, together: terms.concurrency, "one by one": 1, stopped: 0 }[pace];
    const idle = width - running.size;
    const job = idle > 0 && errors.length === 0 && !terms.signal?.aborted && queue.shift();
    if (!job) return false;
    const share = shareOf(terms, [...running.values()], idle);
    const task: Promise<void> = job
      .work(share)
      .then((reasons) => conclude(job, width === 1, reasons))
      .catch((error) => void errors.push(error))
      .finally(() => running.delete(task));
    running.set(task, share);
    return true;
  }

  // Work under way is always waited for, so that no paid call is lost.
  for (;;) {
    if (startNext()) continue;
    if (running.size === 0) break;
    await Promise.race(running.keys());
  }
  if (errors.length > 0) throw errors[0];
  return failures;
}

const isOfTheCase = ({ kind, step, seat }: Failure) =>
  OF_THE_CASE.includes(kind) && step !== SMOKE_TEST && seat !== null;

function shareOf({ maxCalls, maxCost, spent }: Terms, held: Budget[], idle: number): Budget {
  const part = (key: keyof Budget, left: number) =>
    (left - sum(held.map((share) => share[key] ?? 0))) / idle;
  const { calls, usd } = spent();
  return {
    maxCalls: maxCalls === undefined ? undefined : Math.floor(part("maxCalls", maxCalls - calls)),
    maxCost: maxCost === undefined ? undefined : part("maxCost", maxCost - usd),
  };
}

function overBudget({ maxCalls, maxCost, spent }: Terms): CaseFailure {
  const { calls, usd } = spent();
  const isCalls = maxCalls !== undefined && calls >= maxCalls;
  const message = isCalls
    ? `The next call would pass the limit of ${maxCalls} calls.`
    : `The next call could pass the limit of $${maxCost}; $${usd.toFixed(2)} is spent.`;
  const next = `Raise ${isCalls ? "--max-calls" : "--max-cost"}. It counts what is already spent.`;
  return { case: null, seat: null, kind: "budget", message, next };
}
