import type { RunEvent } from "../../runs/request.ts";

type EventOf<Type> = Extract<RunEvent, { type: Type }>;

export interface LiveCall {
  seat: string;
  step: string;
  sentAt: number;
  /** What the seat is reading or running, if its vendor tells. */
  activity?: string;
  ending?: EventOf<"answered" | "failed">;
  /** It was under way when an earlier process stopped. */
  isLost?: boolean;
}

export type LiveClaim = EventOf<"claims">["claims"][number] & {
  /** How many times the claims had been shown when this one took its status. */
  changedAt: number;
};

/** Where a run stands, as far as its events tell. */
export interface Board {
  run: string;
  startedAt: number;
  seats: string[];
  calls: Map<string, LiveCall>;
  claims: LiveClaim[];
  showings: number;
  /** What Tribunal itself is doing between calls. */
  note?: string;
}

export function emptyBoard(): Board {
  return { run: "", startedAt: 0, seats: [], calls: new Map(), claims: [], showings: 0 };
}

export function update(board: Board, event: RunEvent): void {
  const call = "call" in event ? board.calls.get(event.call) : undefined;
  board.note = event.type === "note" ? event.text : undefined;
  switch (event.type) {
    case "started":
      Object.assign(board, { run: event.run, startedAt: Date.parse(event.at), seats: event.seats });
      for (const earlier of board.calls.values()) earlier.isLost = !earlier.ending;
      break;
    case "sent": {
      const { seat, step, at } = event;
      board.calls.set(event.call, { seat, step, sentAt: Date.parse(at) });
      break;
    }
    case "activity":
      if (call) call.activity = event.text;
      break;
    case "answered":
    case "failed":
      if (call) call.ending = event;
      break;
    case "claims": {
      const known = new Map(board.claims.map((claim) => [claim.id, claim]));
      board.showings += 1;
      board.claims = event.claims.map((claim) => {
        const before = known.get(claim.id);
        const changedAt = before?.status === claim.status ? before.changedAt : board.showings;
        return { ...claim, changedAt };
      });
    }
  }
}

export function secondsOf({ sentAt, ending }: LiveCall, now: number): number {
  return ((ending ? Date.parse(ending.at) : now) - sentAt) / 1000;
}

/** As in "48.2k tokens". Nothing, until a vendor has told. */
export function tokensOf(calls: readonly LiveCall[]): string {
  const usages = calls.flatMap(({ ending }) => ending?.usage ?? []);
  if (usages.length === 0) return "";
  const all = usages.reduce((sum, usage) => sum + usage.inputTokens + usage.outputTokens, 0);
  if (all < 1000) return `${all} tokens`;
  return all < 999_950 ? `${(all / 1e3).toFixed(1)}k tokens` : `${(all / 1e6).toFixed(1)}M tokens`;
}
