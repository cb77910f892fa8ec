import type { Court } from "./court.ts";
import { eventsOf } from "./events.ts";
import { Pause } from "./pause.ts";

/** Waits for a round, and accepts its answers only if the snapshot is as it was. */
export async function sealRound<T>(court: Court, round: Promise<T>): Promise<T> {
  const [result] = await Promise.allSettled([round]);
  const changed = unsealedKeys(court).length > 0 ? await seal(court) : [];
  if (changed.length === 0 || court.signal?.aborted) return round;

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
export async function restoreSnapshot(court: Court): Promise<void> {
  if ((await seal(court)).length > 0) await court.snapshot.restore();
}

async function seal(court: Court): Promise<string[]> {
  const changed = await court.snapshot.changed();
  const keys = unsealedKeys(court);
  if (keys.length === 0) return changed;
  court.journal.append(changed.length > 0 ? { type: "voided", keys } : { type: "sealed" });
  return changed;
}

function unsealedKeys({ journal: { events } }: Court): string[] {
  const last = events.findLastIndex(({ type }) => type === "sealed" || type === "voided");
  return eventsOf(events.slice(last + 1), "answered").map(({ key }) => key);
}
