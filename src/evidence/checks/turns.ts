import { availableParallelism } from "node:os";

export interface Turn {
  /** A script that only waits leaves its core to another. */
  setBusy(isBusy: boolean): void;
}

export type TakeTurn = <T>(run: (turn: Turn) => Promise<T>, alone?: boolean) => Promise<T>;

const MOST_AT_ONCE = 32;

/** Starts scripts at once, yet not so many busy ones that they would pass their time limit. */
export function takingTurns(mostBusy = availableParallelism() + 2): TakeTurn {
  const waiting: { alone: boolean; isBusy: boolean; start(): void }[] = [];
  const running = new Set<(typeof waiting)[number]>();

  function admit(): void {
    for (let next = waiting[0]; next; next = waiting[0]) {
      const others = [...running];
      const mustWait =
        others.some(({ alone }) => alone || next.alone) ||
        others.filter(({ isBusy }) => isBusy).length >= mostBusy ||
        others.length >= MOST_AT_ONCE;
      if (mustWait) return;
      waiting.shift();
      running.add(next);
      next.start();
    }
  }

  return async (run, alone = false) => {
    const own = { alone, isBusy: true, start() {} };
    await new Promise<void>((start) => {
      waiting.push(Object.assign(own, { start }));
      admit();
    });
    try {
      return await run({
        setBusy(isBusy) {
          own.isBusy = isBusy;
          admit();
        },
      });
    } finally {
      running.delete(own);
      admit();
    }
  };
}
