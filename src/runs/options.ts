import type { BriefInput } from "../brief/brief.ts";
import type { JournalEvent } from "../hearing/events.ts";
import type { Notice } from "../hearing/notice.ts";
import type { Outcome } from "../ledger/outcome.ts";
import type { Seat } from "../seats/seat.ts";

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

/** What can be set both when a run starts and when it is resumed. */
export interface RunOptions extends FollowOptions {
  /** A config file, trusted in full. */
  config?: string;
  allowSameFamily?: boolean;
  useApiKeys?: boolean;
  /** The deadline of each call, in seconds. */
  timeout?: number;
  maxCalls?: number;
  /** In US dollars. */
  maxCost?: number;
  /** Lets seats' scripts run, in a sandbox. */
  runChecks?: boolean;
  /** False runs them without one. */
  sandbox?: boolean;
  smokeTest?: boolean;
  /** A folder to copy the record to. */
  out?: string;
  /** Kept with the run, so that `resume`, `answer` and `wait` exit 1 on these outcomes too. */
  failOn?: Outcome[];
  /** Goes on in a process of its own, and returns at once. */
  detach?: boolean;
  /** Sees the notice before the first call. Returning false declines the run. */
  confirm?(notice: Notice): boolean | Promise<boolean>;
}

export interface ConveneOptions extends RunOptions {
  question?: string;
  context?: string;
  /** The brief as data. It adds to `briefFile`; `question` and `context` add to both. */
  brief?: BriefInput;
  /** A brief in Markdown, YAML or JSON, or `-` for stdin. */
  briefFile?: string;
  /** Names, as on the command line, or your own seats. Chosen for you if there are none. */
  seats?: readonly (string | Seat)[];
  /** The project. The working folder by default. */
  cwd?: string;
  /** What seats should read first, relative to the project. */
  files?: readonly string[];
  /** Ignored paths to add to the snapshot. */
  include?: readonly string[];
  /** False keeps all but `files` out of the snapshot. */
  project?: boolean;
  /** Your own commands by name. They run in the project first, and seats can cite their output. */
  checks?: Readonly<Record<string, string>>;
  /** A sentence for the verdict's first lines, such as where its answers came from. */
  caveat?: string;
  /** Returns the plan, and sends and stores nothing. */
  dryRun?: boolean;
}
