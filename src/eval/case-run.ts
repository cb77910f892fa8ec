import { join } from "node:path";
import { z } from "zod";
import { removeSnapshot, takeSnapshot } from "../evidence/snapshot/snapshot.ts";
import { countCalls, totalCharged } from "../hearing/budget.ts";
import { Case } from "../hearing/case.ts";
import { eventsOf, type Failure, type JournalEvent } from "../hearing/events.ts";
import { readJournal } from "../hearing/journal.ts";
import { digest } from "../hearing/live-run.ts";
import { logOf, totalOf } from "../hearing/record.ts";
import { loadJson, makeFolder, type RunPlace, saveJson } from "../hearing/store.ts";
import { UNDECIDED } from "../ledger/positions.ts";
import { PanelVerdict } from "../protocols/panel/verdict.ts";
import { ReviewVerdict } from "../protocols/review/verdict.ts";
import { execute } from "../runs/execute.ts";
import { lastPause } from "../runs/unfinished.ts";
import { TribunalError } from "../system/error.ts";
import { type AnyCase, isChange, isSamePosition } from "./cases.ts";
import type { CaseResult, Spending } from "./evaluation.ts";
import type { SetUp } from "./set-up.ts";

/** How far the run of a case has come. It is all of that run that stays in memory. */
export interface CaseState extends Spending {
  hasVerdict: boolean;
  /** Of a question, once it has a verdict. */
  result?: CaseResult;
  failures: Failure[];
  /** What counts against `--max-cost`: its cost, and the most for any request that told none. */
  charged: number;
}

/**
 * Where the run of a case lives: within its evaluation's folder, where `tribunal runs` does not
 * look. Its name comes from what the seats are asked, so a case that is moved to another line, or
 * whose truth is corrected, is not paid for again.
 */
export function placeOfCase({ store, folder }: SetUp, known: AnyCase): RunPlace {
  const run = nameOfRun(known);
  return {
    store,
    run,
    folder: join(folder, "runs", run),
    snapshot: join(folder, "snapshots", run),
  };
}

function nameOfRun(known: AnyCase): string {
  const { id, project } = known;
  // Seats see the name of their folder, and an id such as "clean-3" would tell them the answer.
  if (isChange(known)) return digest([id, project, known.base, known.head]).slice(0, 12);
  const hash = digest([id, known.question, known.context, known.options, project]).slice(0, 12);
  return `${id.replace(/[^\w-]+/g, "-").slice(0, 40)}-${hash}`;
}

/** Starts the run of a case, or goes on with it under today's settings. Returns why it paused. */
export async function runCase(
  place: RunPlace,
  drafted: Case,
  execution: Parameters<typeof execute>[1],
): Promise<Failure[]> {
  try {
    // The stored seed shuffled the prompts whose answers the journal holds.
    const stored = loadJson(place.folder, "case.json", Case) ?? drafted;
    makeFolder(place.folder);
    saveJson(place.folder, "case.json", { ...stored, run: place.run, settings: drafted.settings });
    await takeSnapshot(drafted.snapshot, place.snapshot, place.store);
    // Node warns of a leak once the calls of several cases listen to one signal.
    const signal = execution.signal && AbortSignal.any([execution.signal]);
    const result = await execute(place, { ...execution, signal });
    return result.state === "finished" ? [] : result.failures;
  } catch (error) {
    if (!(error instanceof TribunalError)) throw error;
    // Other cases may be paid for by now, so this is a pause and not bad usage.
    const kind = error.code === "store" ? "store" : "crashed";
    return [{ seat: null, kind, message: error.message, next: error.next }];
  } finally {
    // Hundreds of open cases would each keep a copy of the project.
    await removeSnapshot(place.snapshot);
  }
}

export function caseStateOf(setup: SetUp, known: AnyCase): CaseState {
  const place = placeOfCase(setup, known);
  const events = readJournal(place.folder);
  const spending = { calls: countCalls(events), cost: totalOf(logOf(events)).cost };
  const charged = totalCharged(events);
  const open = { ...spending, charged, hasVerdict: false, failures: lastPause(events) ?? [] };
  const done = { ...open, hasVerdict: true, failures: [] };
  if (isChange(known)) return loadJson(place.folder, "verdict.json", ReviewVerdict) ? done : open;
  const verdict = loadJson(place.folder, "verdict.json", PanelVerdict);
  if (!verdict) return open;

  const result: CaseResult = {
    id: known.id,
    truth: known.truth,
    seats: verdict.record.seats.map(({ name }) => turnOf(name, verdict, events)),
    position: verdict.position,
    checked: null,
    ...spending,
    deviations: verdict.deviations.length,
    record: place.folder,
  };
  return { ...done, result };
}

const FirstAnswer = z.object({ position: z.string() });

/** In the seat's own words. The verdict has the clerk's, and a seat alone would have no clerk. */
function turnOf(name: string, verdict: PanelVerdict, events: readonly JournalEvent[]) {
  const answers = eventsOf(events, "answered").filter(({ seat }) => seat === name);
  const lastPosition = (some: typeof answers) => {
    const held = some
      .flatMap(({ answer }) => FirstAnswer.safeParse(answer).data?.position ?? [])
      .at(-1);
    return held === undefined || isSamePosition(held, UNDECIDED) ? null : held;
  };
  const first = lastPosition(answers.filter(({ step }) => step === "position"));
  const stances = verdict.stances.filter(({ seat }) => seat === name);
  const hasMoved = stances[0]?.position !== stances.at(-1)?.position;

  const alone = verdict.record.log.filter(({ seat, step }) => seat === name && step === "position");
  const last = hasMoved ? lastPosition(answers) : first;
  return { name, first, last, calls: alone.length, cost: totalOf(alone).cost };
}
