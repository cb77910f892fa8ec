import { withRunner } from "../../evidence/checks/runner.ts";
import type { SnapshotPlan } from "../../evidence/snapshot/plan.ts";
import { removeSnapshot, takeSnapshot } from "../../evidence/snapshot/snapshot.ts";
import { readJournal } from "../../hearing/journal.ts";
import { loadJson, type RunPlace } from "../../hearing/store.ts";
import type { Check, Trial } from "../../ledger/check.ts";
import { ReviewVerdict } from "../../protocols/review/verdict.ts";
import { placeOfCase } from "../case-run.ts";
import type { EvalOptions } from "../options.ts";
import { totalSpending } from "../score.ts";
import type { SetUp } from "../set-up.ts";
import type { KnownChange } from "./change-case.ts";
import { entryOfSeat, entryOfVerdict } from "./entries.ts";
import type { ChangeResult } from "./evaluation.ts";
import { fixedLines } from "./fixed-lines.ts";
import { markOf, showsAtHead, type Truth } from "./score.ts";

/**
 * Holds stored reviews against their fixes, with no call. It comes after the last seat has
 * answered and stores nothing, so no seat can come upon a fix.
 */
export async function markReviews(
  setup: SetUp,
  heard: readonly KnownChange[],
  options: EvalOptions,
): Promise<ChangeResult[]> {
  const results: ChangeResult[] = [];
  for (const known of heard) {
    const place = placeOfCase(setup, known);
    const verdict = loadJson(place.folder, "verdict.json", ReviewVerdict);
    if (!verdict) continue;
    const events = readJournal(place.folder);
    const seats = setup.specs.map(({ name }) => ({ name, ...entryOfSeat(name, verdict, events) }));
    const pooled = { findings: seats.flatMap(({ findings }) => findings), ...totalSpending(seats) };
    const tribunal = entryOfVerdict(verdict);

    const { id, project, base, head, fix } = known;
    const truth: Truth = { lines: fix ? await fixedLines(project, { base, head, fix }) : [] };
    if (fix && setup.runChecks) {
      const attempts = [...pooled.findings, ...tribunal.findings].flatMap(({ scripts }) => scripts);
      const checks = attempts.filter(showsAtHead).map(({ check }) => check);
      truth.trials = await tryAt(fix, checks, { project, place }, options).catch((error) => {
        if (options.signal?.aborted) return undefined;
        throw error;
      });
    }
    results.push({
      id,
      project,
      base,
      head,
      fix: fix ?? null,
      outcome: verdict.outcome,
      seats: seats.map((entry) => ({ name: entry.name, ...markOf(entry, truth) })),
      pooled: markOf(pooled, truth),
      tribunal: markOf(tribunal, truth),
      deviations: verdict.deviations.length,
      record: place.folder,
    });
    if (setup.runChecks) {
      options.onProgress?.({ stage: "checks", done: results.length, of: heard.length });
    }
  }
  return results;
}

async function tryAt(
  commit: string,
  checks: readonly Check[],
  { project, place }: { project: string; place: RunPlace },
  { env = process.env, signal, sandbox: sandboxed = true }: EvalOptions,
): Promise<Map<string, Trial>> {
  const trials = new Map<string, Trial>();
  if (checks.length === 0) return trials;
  signal?.throwIfAborted();
  const plan: SnapshotPlan = {
    project,
    wholeProject: true,
    change: { kind: "commits", from: commit, to: commit },
    files: [],
    include: [],
    history: false,
    extras: {},
  };
  const snapshot = await takeSnapshot(plan, place.snapshot, place.store);
  try {
    await withRunner({ snapshot, project, sandboxed, env, signal }, async (runner) => {
      for (const check of checks) {
        if (trials.has(check.script)) continue;
        trials.set(check.script, await runner.trialWith(check, new Map()));
      }
    });
    return trials;
  } finally {
    await removeSnapshot(place.snapshot);
  }
}
