import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Result } from "../runs/convene.ts";
import type { Notice } from "../runs/notice.ts";

export interface Opened {
  result: Result;
  notice?: Notice;
}

/**
 * A run can be detached only once its seats are chosen and its snapshot is taken, which may take
 * longer than a client waits. Until then it goes by a ticket, in this process.
 */
export interface StartingRun {
  ticket: string;
  within(seconds: number): Promise<Opened | "cancelled" | "opening">;
  /** It may have become a run already. */
  cancel(): Promise<Opened | "cancelled">;
}

export type StartingRuns = ReturnType<typeof trackStarts>;

export function trackStarts(shutdown: AbortSignal) {
  const byTicket = new Map<string, StartingRun>();
  const pending = new Map<string, Promise<unknown>>();

  function start(open: (signal: AbortSignal) => Promise<Opened>): StartingRun {
    const stop = new AbortController();
    const opened = open(AbortSignal.any([stop.signal, shutdown])).catch((error) => {
      if (stop.signal.aborted) return "cancelled" as const;
      throw error;
    });
    const ticket = `opening-${randomBytes(3).toString("hex")}`;
    const ending = Promise.allSettled([opened]).then(() => pending.delete(ticket));
    const starting: StartingRun = {
      ticket,
      within: (seconds) =>
        Promise.race([opened, sleep(seconds * 1000, "opening" as const, { ref: false })]),
      cancel() {
        stop.abort();
        return opened;
      },
    };
    byTicket.set(ticket, starting);
    pending.set(ticket, ending);
    return starting;
  }

  return {
    start,
    /** With no ticket: the latest that is still starting. */
    find: (ticket = [...pending.keys()].at(-1)) => byTicket.get(ticket ?? ""),
    settled: () => Promise.all(pending.values()),
  };
}
