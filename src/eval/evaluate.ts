import { rmSync } from "node:fs";
import { join } from "node:path";
import pLimit from "p-limit";
import { requireSandbox } from "../evidence/checks/sandbox.ts";
import { removeAll } from "../evidence/snapshot/folders.ts";
import { sum } from "../hearing/budget.ts";
import { FORMAT } from "../hearing/case.ts";
import { holderOf, holdRun } from "../hearing/lock.ts";
import { makeFolder } from "../hearing/store.ts";

import type { Plan } from "../runs/notice.ts";
import { refuseRecursion } from "../runs/request.ts";
import { TribunalError } from "../system/error.ts";
import { type CaseState, caseStateOf, placeOfCase, runCase } from "./case-run.ts";
import { type AnyCase, isChange, isQuestion } from "./cases.ts";
import { settleByOwnCheck } from "./ceiling.ts";
import { obtainConsent, planEvaluation } from "./consent.ts";
import type { CaseFailure, Evaluation } from "./evaluation.ts";
import type { EvalOptions } from "./options.ts";
import { asReplayed } from "./replay.ts";
import type { ReviewEvaluation } from "./reviews/evaluation.ts";
import { markReviews } from "./reviews/mark-reviews.ts";
import { scoreReviews } from "./reviews/score.ts";
import { type Budget, workThrough } from "./schedule.ts";
import { score, totalSpending } from "./score.ts";
import { type SetUp, setUp } from "./set-up.ts";

type Standings = Map<AnyCase, CaseState>;

/**
 * Holds a panel or a review on each case, and scores it beside its own seats. With live seats,
 * doing it again goes on where it stopped. All that can be refused is, before any call.
 */
export async function evaluate(
  file: string,
  options: EvalOptions = {},
): Promise<Evaluation | ReviewEvaluation | Plan> {
  const { env = process.env, signal, fresh } = options;
  refuseRecursion(env);
  const setup = await setUp(file, options);
  if (options.dryRun) return planEvaluation(setup, options);
  // A run would go on without its checks. A measurement of them must not.
  if (setup.runChecks && options.sandbox !== false) await requireSandbox(env);
  await obtainConsent(setup, options);

  const release = hold(setup);
  try {
    if (fresh) rmSync(join(setup.folder, "runs"), { recursive: true, force: true });
    const standings: Standings = new Map(
      setup.cases.map((known) => [known, caseStateOf(setup, known)]),
    );
    const reused = heardOf(standings).length;
    const failures = await hearCases(setup, standings, options);
    const heard = heardOf(standings);
    const figures = setup.cases.some(isChange)
      ? scoreReviews(await markReviews(setup, heard.filter(isChange), options), setup.specs)
      : await scoreQuestions(setup, standings, options);

    const state = heard.length < setup.cases.length ? "paused" : "finished";
    return {
      format: FORMAT,
      state: signal?.aborted ? "interrupted" : state,
      cases: setup.cases.length,
      reused,
      ...figures,
      ...totalSpending([...standings.values()]),
      failures,
    };
  } finally {
    release();
    // A process that was killed may have left snapshots.
    await removeAll(setup.isReplay ? setup.folder : join(setup.folder, "snapshots"));
  }
}

const heardOf = (standings: Standings) =>
  [...standings].flatMap(([known, { hasVerdict }]) => (hasVerdict ? known : []));

async function scoreQuestions(setup: SetUp, standings: Standings, options: EvalOptions) {
  const hasChecks = setup.runChecks && setup.cases.filter(isQuestion).some(({ check }) => check);
  if (hasChecks) await runOwnChecks(setup, standings, options);
  const results = [...standings.values()].flatMap(({ result }) => result ?? []);
  const scores = score(results, setup.specs, hasChecks && !options.signal?.aborted);
  return { replayed: setup.isReplay, ...scores, results };
}

function hold({ store, folder, noProject }: SetUp): () => void {
  const place = { store, folder, run: "eval", snapshot: "" };
  const holder = holderOf(place);
  if (holder) {
    const problem = `Process ${holder.pid} is already running this evaluation.`;
    throw new TribunalError("busy", problem, "Wait for it to end, or stop it.");
  }
  makeFolder(noProject);
  return holdRun(place);
}

async function hearCases(
  setup: SetUp,
  standings: Standings,
  { env, signal, onProgress }: EvalOptions,
): Promise<CaseFailure[]> {
  const open = [...standings].filter(([, { hasVerdict }]) => !hasVerdict);
  const states = [...standings.values()];
  const spent = { calls: totalSpending(states).calls, usd: sum(states.map((s) => s.charged)) };
  let done = standings.size - open.length;
  const tell = () => onProgress?.({ stage: "cases", done, of: standings.size });

  async function hear(known: AnyCase, { maxCalls, maxCost }: Budget) {
    const place = placeOfCase(setup, known);
    const before = caseStateOf(setup, known);
    const kase = await setup.draft(known);
    // A run's limits count what it has already spent.
    kase.settings.maxCalls = maxCalls === undefined ? undefined : before.calls + maxCalls;
    kase.settings.maxCost = maxCost === undefined ? undefined : before.charged + maxCost;
    const ownSeats = setup.seatsFor(known).filter((seat) => typeof seat === "object");
    const failures = await runCase(place, kase, { env, signal, ownSeats });

    const after = caseStateOf(setup, known);
    standings.set(known, after);
    spent.calls += after.calls - before.calls;
    spent.usd += after.charged - before.charged;
    if (!after.hasVerdict) return failures;
    if (setup.isReplay && after.result && isQuestion(known)) {
      after.result = asReplayed(after.result, known);
      rmSync(place.folder, { recursive: true });
    }
    done++;
    tell();
    return [];
  }

  if (open.length > 0) tell();
  const jobs = open.map(([known, { failures }]) => ({
    id: known.id,
    failedBefore: failures.some(({ kind }) => kind !== "budget"),
    work: (share: Budget) => hear(known, share),
  }));
  const { budget, concurrency } = setup;
  return workThrough(jobs, { ...budget, concurrency, spent: () => spent, signal });
}

async function runOwnChecks(setup: SetUp, standings: Standings, options: EvalOptions) {
  const { signal, onProgress } = options;
  const undecided = [...standings].flatMap(([known, { result }]) =>
    isQuestion(known) && known.check && result?.position === null
      ? { known, check: known.check, result }
      : [],
  );
  const limit = pLimit(setup.concurrency);
  let done = 0;
  const tasks = undecided.map(({ known, check, result }) =>
    limit(async () => {
      signal?.throwIfAborted();
      const run = { place: placeOfCase(setup, known), kase: await setup.draft(known) };
      result.checked = await settleByOwnCheck(check, result, run, options);
      onProgress?.({ stage: "checks", done: ++done, of: undecided.length });
    }),
  );
  await Promise.allSettled(tasks);
  if (!signal?.aborted) await Promise.all(tasks);
}
