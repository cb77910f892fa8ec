import { withRunner } from "../evidence/checks/runner.ts";
import { removeSnapshot, takeSnapshot } from "../evidence/snapshot/snapshot.ts";
import type { Case } from "../hearing/case.ts";
import type { RunPlace } from "../hearing/store.ts";
import type { FollowOptions } from "../runs/request.ts";
import { isSamePosition, type KnownCase } from "./cases.ts";
import type { CaseResult } from "./evaluation.ts";

/**
 * Runs a case's own check, as if a seat had written it and every other had taken the wager. As in
 * a wager, only a position that some seat holds can win. The truth plays no part.
 */
export async function settleByOwnCheck(
  check: NonNullable<KnownCase["check"]>,
  { seats }: CaseResult,
  { place, kase }: { place: RunPlace; kase: Case },
  { env = process.env, signal }: FollowOptions,
): Promise<CaseResult["checked"]> {
  const snapshot = await takeSnapshot(kase.snapshot, place.snapshot, place.store);
  try {
    const { ending, lastLine } = await withRunner(
      {
        snapshot,
        project: kase.snapshot.project,
        sandboxed: kase.settings.sandbox,
        env,
        signal,
      },
      (runner) => runner.run(check),
    );
    if (ending !== "completed") return { printed: null, position: null };
    const held = seats.flatMap(({ last }) => last ?? []);
    return { printed: lastLine, position: held.find((p) => isSamePosition(p, lastLine)) ?? null };
  } finally {
    await removeSnapshot(place.snapshot);
  }
}
