import { realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";
import type { BriefInput } from "../brief/brief.ts";
import { loadConfig } from "../config/config.ts";
import { Settings } from "../hearing/case.ts";
import type { JournalEvent } from "../hearing/events.ts";
import type { CommonOptions, Request, runOptions } from "../options/common.ts";
import { type Given, type Options, settle } from "../options/option.ts";
import { SEAT_MARKER } from "../seats/environment.ts";
import { TribunalError } from "../system/error.ts";
import { tryScratch } from "../system/scratch.ts";
import type { Notice } from "./notice.ts";
import type { Surroundings } from "./seating.ts";

/** What a caller can follow of a run. Later releases may add types. */
export type RunEvent = Extract<JournalEvent, { type: (typeof publicEvents)[number] }>;

const publicEvents = [
  "started",
  "sent",
  "activity",
  "answered",
  "failed",
  "claims",
  "note",
  "paused",
  "interrupted",
  "finished",
] as const;

export function isRunEvent(event: JournalEvent): event is RunEvent {
  return publicEvents.some((type) => type === event.type);
}

export interface StoreOptions {
  /** Where the store, the config, the CLIs and the keys are found. `process.env` by default. */
  env?: NodeJS.ProcessEnv;
}

export interface FollowOptions extends StoreOptions {
  signal?: AbortSignal;
  onEvent?(event: RunEvent): void;
}

/** What only a program can give, beside the declared options. */
export interface Caller extends FollowOptions {
  /** Sees the notice before the first call. Returning false declines the run. */
  confirm?(notice: Notice): boolean | Promise<boolean>;
  /** Asked next, if `runChecks` was not given: whether seats' scripts may run in the sandbox. */
  allowScripts?(project: string): boolean | Promise<boolean>;
}

export interface ConveneOptions extends Given<CommonOptions>, Caller {
  /** The brief as data. It adds to `briefFile`; `question` and `context` add to both. */
  brief?: BriefInput;
  /** A sentence for the verdict's first lines, such as where its answers came from. */
  caveat?: string;
  /** Its answers are examples, so `retro` leaves it out. */
  demo?: boolean;
}

/** A request, with its caller and the seats that the config names. */
export type RunRequest<Own = unknown> = Request<Own> &
  Pick<ConveneOptions, "confirm" | "allowScripts" | "onEvent" | "caveat" | "demo"> & {
    around: Surroundings;
  };

/** Adds the config and the defaults to options that have been checked. */
export async function requestOf<Own extends Options>(
  options: CommonOptions & Own,
  given: ConveneOptions & Given<Own>,
): Promise<RunRequest<Own>> {
  const { env = process.env, signal, onEvent, confirm, allowScripts, brief, caveat } = given;
  const cwd = projectFolder(given.cwd);
  await tryScratch();
  const config = await loadConfig({ cwd, file: given.config, env });
  const caller = { env, signal, onEvent, confirm, allowScripts, brief, caveat, demo: given.demo };
  const request = { ...settle(options, given, config), ...caller, cwd, given } as Request<Own>;
  return { ...request, around: { config, env, useApiKeys: request.useApiKeys === true } };
}

/** What a run stores of its options. The case says which: each has an option of the same name. */
export function settingsOf(options: Given<typeof runOptions>): Partial<Settings> {
  const { timeout: timeoutSeconds, out } = options;
  const settings = { ...options, timeoutSeconds, out: out && resolve(out) };
  const given = Object.entries(settings).filter(([, value]) => value !== undefined);
  return Settings.partial().parse(Object.fromEntries(given));
}

export function projectFolder(cwd = "."): string {
  if (statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) return realpathSync(cwd);
  throw new TribunalError("input", `The project ${cwd} is not a folder.`, "Check --cwd.");
}

/** A seat that convenes its own hearing could multiply calls without end. */
export function refuseRecursion(env: NodeJS.ProcessEnv): void {
  if (!env[SEAT_MARKER]) return;
  const problem = "Tribunal was started by one of its own seats, and refuses to nest.";
  throw new TribunalError("usage", problem, "Answer the prompt yourself.");
}
