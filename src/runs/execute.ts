import { setTimeout as sleep } from "node:timers/promises";
import { openSnapshot, type Snapshot, takeSnapshot } from "../evidence/snapshot/snapshot.ts";
import { countCalls } from "../hearing/budget.ts";
import { type Case, FORMAT } from "../hearing/case.ts";
import { deviationsOf } from "../hearing/deviations.ts";
import { eventsOf, type Failure, type JournalEvent } from "../hearing/events.ts";
import { holdHearing } from "../hearing/hearing.ts";
import { restoreSnapshot } from "../hearing/intact-round.ts";
import { type Journal, openJournal } from "../hearing/journal.ts";
import { amendedCase, type LiveRun, participants, specOf } from "../hearing/live-run.ts";
import { runOwnChecks } from "../hearing/own-checks.ts";
import { Pause } from "../hearing/pause.ts";
import { openPurse } from "../hearing/purse.ts";
import { type Deviation, recordOf } from "../hearing/record.ts";
import { smokeTest } from "../hearing/smoke-test.ts";
import type { RunPlace } from "../hearing/store.ts";
import { loadProtocol, ProtocolName, parseVerdict, type Verdict } from "../protocols/catalog.ts";
import type { Seat } from "../seats/seat.ts";
import { messageOf, TribunalError } from "../system/error.ts";
import { endLeftover } from "../system/process-tree.ts";
import { copyRecord, deliver, saveVerdict } from "./deliver.ts";
import { hearCase } from "./hear-case.ts";
import { type FollowOptions, isRunEvent } from "./request.ts";
import { isOneFamily } from "./seating.ts";
import { loadCase } from "./stored.ts";
import { lastPause, type Unfinished, unfinished } from "./unfinished.ts";

interface Execution extends FollowOptions {
  ownSeats?: readonly Seat[];
  inbox?: Map<string, string>;
}

/** The reason to abort with when another process will go on with the run at once. */
export const HANDED_ON = Symbol("handed on");

/** Runs a stored case from the top, until it finishes or must stop. The caller holds the run. */
export async function execute(
  place: RunPlace,
  execution: Execution,
): Promise<Verdict | Unfinished> {
  const { env = process.env, signal, onEvent, ownSeats = [], inbox = new Map() } = execution;
  const original = loadCase(place);
  const journal = openJournal(place.folder, (event) => isRunEvent(event) && onEvent?.(event));
  const kase = amendedCase(original, journal.events);
  const earlier = lastPause(journal.events);
  try {
    endLeftovers(journal.events);
    const seats = participants(kase.seating).map(({ name }) => name);
    journal.append({ type: "started", format: FORMAT, run: kase.run, seats });
    const snapshot = await snapshotFor(place, kase, journal);
    const { maxCost } = kase.settings;
    const live: LiveRun = {
      place,
      case: kase,
      journal,
      purse: maxCost === undefined ? undefined : openPurse(journal, maxCost),
      snapshot,
      env,
      signal,
      seats: new Map(ownSeats.map((seat) => [seat.name, seat])),
      inbox,
    };
    await restoreSnapshot(live);
    const verdict = await hearPatiently(live, earlier);
    await saveVerdict(place, verdict);
    journal.mention({ type: "finished", outcome: verdict.outcome });
    await deliver(place, kase, verdict);
    return verdict;
  } catch (error) {
    if (signal?.aborted) {
      if (signal.reason !== HANDED_ON) journal.mention({ type: "interrupted" });
      return unfinished(kase, journal.events, "interrupted");
    }
    const failures = failuresOf(error);
    // After a refused answer, or a fault of Tribunal's own, the run is still paused as it was.
    const crash: Failure = { seat: null, kind: "crashed", message: messageOf(error) };
    journal.mention({ type: "paused", failures: failures ?? earlier ?? [crash] });
    if (!failures) throw error;
    if (kase.settings.out && error instanceof Pause) copyRecord(place, kase.settings.out);
    return unfinished(kase, journal.events, "paused", failures);
  } finally {
    journal.close();
  }
}

function failuresOf(error: unknown): Failure[] | undefined {
  if (error instanceof Pause) return [...error.failures];
  if (!(error instanceof TribunalError) || error.code !== "store") return undefined;
  return [{ seat: null, kind: "store", message: error.message, next: error.next }];
}

/** Ends the seats and checks that a killed process left running. */
export function endLeftovers(events: readonly JournalEvent[]): void {
  const since = events.findLastIndex(({ type }) => type === "started" || type === "paused");
  eventsOf(events.slice(since + 1), "spawned").forEach(endLeftover);
}

/** A project can be read again as it is today. A change cannot: it would be another review. */
export function refuseExpiredChange({ snapshot }: Case): void {
  if (!snapshot.change) return;
  const problem = "This run's snapshot has expired, and the change may no longer be the same.";
  throw new TribunalError("input", problem, "Start a new review.");
}

async function snapshotFor(place: RunPlace, kase: Case, journal: Journal): Promise<Snapshot> {
  const kept = await openSnapshot(place.snapshot);
  if (kept) return kept;
  refuseExpiredChange(kase);
  const snapshot = await takeSnapshot(kase.snapshot, place.snapshot, place.store);
  const message = "The snapshot had expired. Later rounds read the project as it was on resuming.";
  journal.append({ type: "deviated", kind: "new-snapshot", seat: null, message });
  return snapshot;
}

const MOST_WAITS = 6;
const UNTOLD_WAIT_MS = 5 * 60_000;

/** With `resume --wait`, sits out quotas and rate limits. */
async function hearPatiently(live: LiveRun, earlier: readonly Failure[] = []): Promise<Verdict> {
  if (!live.case.settings.waitOutQuota) return hear(live);
  const isLimit = ({ kind, needsResend }: Failure) =>
    (kind === "quota" || kind === "rate-limit") && !needsResend;

  let limits = earlier.filter(({ resetsAt }) => resetsAt);
  for (let waits = 0; ; waits++) {
    if (limits.length > 0) await sitOut(live, limits, waits > 0);
    try {
      return await hear(live);
    } catch (error) {
      if (!(error instanceof Pause && error.failures.every(isLimit)) || waits >= MOST_WAITS)
        throw error;
      limits = [...error.failures];
    }
  }
}

async function sitOut(
  { journal, signal }: LiveRun,
  limits: readonly Failure[],
  justFailed: boolean,
) {
  const told = Math.max(...limits.map(({ resetsAt }) => (resetsAt ? Date.parse(resetsAt) : 0)));
  const until = told > Date.now() || !justFailed ? told : Date.now() + UNTOLD_WAIT_MS;
  const seats = limits.map(({ seat }) => seat).join(", ");
  const time = new Date(until).toISOString();
  journal.mention({ type: "note", text: `Waiting for ${seats} until ${time}.` });
  const message = `The run waited for the limit of ${seats} to reset, at ${time}.`;
  journal.append({ type: "deviated", kind: "waited", seat: limits[0]?.seat ?? null, message });
  // In short naps, so that a laptop which sleeps through the reset goes on when it wakes.
  while (Date.now() < until)
    await sleep(Math.min(until - Date.now(), 30_000), undefined, { signal });
}

async function hear(live: LiveRun): Promise<Verdict> {
  const { case: kase, journal } = live;
  const { brief, seating, settings } = kase;
  const name = ProtocolName.parse(kase.protocol);
  const protocol = await loadProtocol(name);
  const untested = protocol.untested?.(seating) ?? [];
  if (settings.smokeTest) {
    await smokeTest(
      live,
      participants(seating).filter(({ name }) => !untested.includes(name)),
    );
  }
  await runOwnChecks(live);

  const deviations: Deviation[] = [];
  const hearing = holdHearing(live, deviations);
  const ruling = await hearCase(protocol, hearing, kase).finally(hearing.close);
  const sitting = seating.sitting.map((name) => specOf(seating, name));
  const oneFamily = `All seats are of the same family (${sitting[0]?.family}), so their agreement is not independent.`;
  const noClerk = deviations.find(({ kind }) => kind === "clerk-failed");
  const warnings = [kase.caveat, isOneFamily(sitting) && oneFamily, noClerk?.message];
  return parseVerdict(name, {
    format: FORMAT,
    run: kase.run,
    parent: kase.parent,
    protocol: kase.protocol,
    state: "finished",
    ...ruling,
    warnings: [...warnings.filter(Boolean), ...ruling.warnings],
    brief,
    ownChecks: await live.snapshot.mask(hearing.ownChecks),
    calls: countCalls(journal.events),
    deviations: [...deviationsOf(journal.events), ...deviations],
    record: recordOf(kase, journal.events),
  });
}
