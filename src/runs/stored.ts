import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { readAddenda } from "../hearing/addenda.ts";
import { Case } from "../hearing/case.ts";
import { readJournal } from "../hearing/journal.ts";
import { holderOf } from "../hearing/lock.ts";
import { findRun, loadJson, type RunPlace, storeFolder } from "../hearing/store.ts";
import { loadProtocol, ProtocolName, type Verdict } from "../protocols/catalog.ts";
import { TribunalError } from "../system/error.ts";
import { type FollowOptions, isRunEvent, type StoreOptions } from "./request.ts";
import { lastPause, type Unfinished, unfinished } from "./unfinished.ts";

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

/** The part of a run's verdict that `schema` names, if the run has one. */
export function peekVerdict<Part>({ folder }: RunPlace, schema: z.ZodType<Part>): Part | undefined {
  return existsSync(join(folder, REOPENED)) ? undefined : loadJson(folder, "verdict.json", schema);
}

/** With what the user has added beside it. */
export async function loadVerdict(place: RunPlace): Promise<Verdict | undefined> {
  const head = peekVerdict(place, z.object({ protocol: ProtocolName }));
  const schema = head && (await loadProtocol(head.protocol)).Verdict;
  // The list pairs each name with its verdict.
  const verdict = schema && (loadJson(place.folder, "verdict.json", schema) as Verdict);
  const addenda = verdict ? readAddenda(place.folder) : [];
  return verdict && addenda.length > 0 ? { ...verdict, addenda } : verdict;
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
