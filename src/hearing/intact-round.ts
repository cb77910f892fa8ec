import { eventsOf } from "./events.ts";
import type { LiveRun } from "./live-run.ts";
import { Pause } from "./pause.ts";

/** Waits for a round, and accepts its answers only if the snapshot is as it was. */
export async function keepIfIntact<T>(live: LiveRun, round: Promise<T>): Promise<T> {
  const [result] = await Promise.allSettled([round]);
  const changed = unacceptedKeys(live).length > 0 ? await acceptAnswers(live) : [];
  if (changed.length === 0 || live.signal?.aborted) return round;

  const others =
    result.status === "rejected" && result.reason instanceof Pause ? result.reason : undefined;
  const more = changed.length > 3 ? ` and ${changed.length - 3} more` : "";
  throw new Pause(...(others?.failures ?? []), {
    seat: null,
    kind: "snapshot-changed",
    message: `The snapshot changed during this round (${changed.slice(0, 3).join(", ")}${more}), so the round is void.`,
    next: "Find the seat that writes files. Resuming restores the snapshot and asks the round again.",
  });
}

/** Before a run goes on: voids what a crash left unsealed, and undoes any change. */
export async function restoreSnapshot(live: LiveRun): Promise<void> {
  if ((await acceptAnswers(live)).length > 0) await live.snapshot.restore();
}

async function acceptAnswers(live: LiveRun): Promise<string[]> {
  const changed = await live.snapshot.changed();
  const keys = unacceptedKeys(live);
  if (keys.length === 0) return changed;
  live.journal.append(changed.length > 0 ? { type: "voided", keys } : { type: "sealed" });
  return changed;
}

function unacceptedKeys({ journal: { events } }: LiveRun): string[] {
  const last = events.findLastIndex(({ type }) => type === "sealed" || type === "voided");
  return eventsOf(events.slice(last + 1), "answered").map(({ key }) => key);
}
