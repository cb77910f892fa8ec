import type { CallBudget } from "../seats/seat.ts";
import { chargesOf, sum } from "./budget.ts";
import type { Journal } from "./journal.ts";

/**
 * The money of a run under `--max-cost`. Nothing is sent until the most that it can cost is set
 * aside, in the journal too, so calls that run at once cannot pass the cap and a kill loses nothing.
 */
export interface Purse {
  open(): Account;
}

/** One call's part of the purse. */
export interface Account extends CallBudget {
  /** From here on the journal knows the call, by this name. Returns what is set aside for it. */
  begin(call: string): number;
  /** What the call counts for, if its seat settled request by request. */
  charged(): number | undefined;
  /** From here on the journal alone says what the call cost. */
  close(): void;
}

interface Balance {
  call?: string;
  spent: number;
  held: number;
}

export function openPurse(journal: Journal, cap: number): Purse {
  const balances = new Set<Balance>();
  const waiting: (() => void)[] = [];
  const wakeAll = () => {
    for (const wake of waiting.splice(0)) wake();
  };

  function spentByEndedCalls(): number {
    const open = [...balances].map(({ call }) => call);
    const ended = chargesOf(journal.events).filter(({ call }) => !open.includes(call));
    return sum(ended.map(({ usd }) => usd));
  }
  const ofOpenCalls = (part: "spent" | "held") => sum([...balances].map((one) => one[part]));
  const unspent = () => cap - spentByEndedCalls() - ofOpenCalls("spent");
  const free = () => unspent() - ofOpenCalls("held");

  function open(): Account {
    const own: Balance = { spent: 0, held: 0 };
    let hasSettled = false;
    balances.add(own);

    const share = () =>
      Math.min((cap - spentByEndedCalls()) / balances.size - own.spent, unspent());
    const record = (write: Journal["append"]) => {
      if (own.call) write({ type: "reserved", call: own.call, couldCost: own.spent + own.held });
    };

    return {
      share,
      async reserve(least = own.held, most = Infinity) {
        if (!balances.has(own)) return undefined;
        const held = own.held;
        const hasEnough = held > 0 && least <= held;
        // Whoever waits holds nothing, so no two wait for each other.
        own.held = 0;
        if (held > 0) wakeAll();
        while (!hasEnough && least > free()) {
          if (least > unspent()) return undefined;
          await new Promise<void>((wake) => waiting.push(wake));
          if (!balances.has(own)) return undefined;
        }
        own.held = Math.max(least, Math.min(most, share(), free()));
        record(journal.append);
        return own.held > 0 || most === 0 ? own.held : undefined;
      },
      settle(usd = own.held) {
        if (!balances.has(own)) return;
        hasSettled = true;
        own.spent += usd;
        own.held = 0;
        record(journal.mention);
        wakeAll();
      },
      begin(call) {
        own.call = call;
        return own.held;
      },
      charged: () => (hasSettled ? own.spent + own.held : undefined),
      close() {
        balances.delete(own);
        wakeAll();
      },
    };
  }

  return { open };
}
