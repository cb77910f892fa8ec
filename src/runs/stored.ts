import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { Case } from "../hearing/case.ts";
import { readJournal } from "../hearing/journal.ts";
import { holderOf } from "../hearing/lock.ts";
import {
  findRun,
  listRunIds,
  loadJson,
  placeOf,
  type RunPlace,
  storeFolder,
} from "../hearing/store.ts";
import { loadProtocol, ProtocolName, type Verdict } from "../protocols/catalog.ts";
import { TribunalError } from "../system/error.ts";
import { type FollowOptions, isRunEvent, type StoreOptions } from "./request.ts";
import { lastPause, type Unfinished, unfinished } from "./unfinished.ts";

export interface RunSummary {
  run: string;
  /** Null, as is the question, where the run is damaged. */
  protocol: ProtocolName | null;
  state: Verdict["state"] | Unfinished["state"] | "damaged";
  outcome: Verdict["outcome"] | null;
  question: string | null;
  project: string | null;
  openedAt: string | null;
}

const StoredCase = Case.extend({ protocol: ProtocolName });

export type StoredCase = z.infer<typeof StoredCase>;

export function loadCase(place: RunPlace): StoredCase {
  const kase = loadJson(place.folder, "case.json", StoredCase);
  if (kase) return kase;
  const problem = `Run ${place.run} is final, and only its verdict was kept.`;
  throw new TribunalError("store", problem, `Read it with \`tribunal show ${place.run}\`.`);
}

/** Marks a verdict that `resume` is replacing. The verdict stays until its successor is stored. */
export const REOPENED = ".reopened";

export async function loadVerdict({ folder }: RunPlace): Promise<Verdict | undefined> {
  if (existsSync(join(folder, REOPENED))) return undefined;
  const head = loadJson(folder, "verdict.json", z.object({ protocol: ProtocolName }));
  const schema = head && (await loadProtocol(head.protocol)).Verdict;
  // The list pairs each name with its verdict.
  return schema && (loadJson(folder, "verdict.json", schema) as Verdict);
}

export async function stateOf(place: RunPlace): Promise<Verdict | Unfinished> {
  // The holder is asked first: it writes the verdict, or the pause, before it lets go.
  const isHeld = holderOf(place) !== undefined;
  const verdict = await loadVerdict(place);
  if (verdict) return verdict;
  const events = readJournal(place.folder);
  const failures = isHeld ? undefined : lastPause(events);
  const state = isHeld ? "running" : failures ? "paused" : "interrupted";
  return unfinished(loadCase(place), events, state, failures);
}

/** A stored run: its verdict, or where it stands. */
export async function readRun(run: string, { env = process.env }: StoreOptions = {}) {
  return stateOf(findRun(storeFolder(env), run));
}

/** Every stored run, newest first. */
export async function listRuns({ env = process.env }: StoreOptions = {}): Promise<RunSummary[]> {
  const store = storeFolder(env);
  const runs: RunSummary[] = [];
  for (const run of listRunIds(store)) runs.push(await summaryOf(placeOf(store, run)));
  return runs.toSorted((a, b) => (b.openedAt ?? "").localeCompare(a.openedAt ?? ""));
}

async function summaryOf(place: RunPlace): Promise<RunSummary> {
  const { run } = place;
  try {
    const result = await stateOf(place);
    const { protocol, state, outcome } = result;
    const source = result.state === "finished" ? result : loadCase(place);
    const { project, openedAt } =
      "record" in source ? source.record : { ...source.snapshot, openedAt: source.openedAt };
    const question = source.brief.question.slice(0, 200);
    return { run, protocol, state, outcome, question, project, openedAt };
  } catch (error) {
    if (!(error instanceof TribunalError)) throw error;
    const unknown = {
      protocol: null,
      outcome: null,
      question: null,
      project: null,
      openedAt: null,
    };
    return { run, state: "damaged", ...unknown };
  }
}

const POLL_MS = 150;

/** Follows a run that another process holds, until it stops or `timeout` seconds have passed. */
export async function waitForRun(
  run: string,
  {
    env = process.env,
    timeout = Infinity,
    signal,
    onEvent,
  }: FollowOptions & { timeout?: number } = {},
): Promise<Verdict | Unfinished> {
  const place = findRun(storeFolder(env), run);
  const deadline = Date.now() + timeout * 1000;
  let seen = 0;
  const catchUp = () => {
    const events = onEvent ? readJournal(place.folder) : [];
    for (const event of events.slice(seen).filter(isRunEvent)) onEvent?.(event);
    seen = Math.max(seen, events.length);
  };
  while (holderOf(place) && Date.now() < deadline && !signal?.aborted) {
    catchUp();
    await sleep(POLL_MS);
  }
  if (seen > 0) catchUp();
  return stateOf(place);
}
