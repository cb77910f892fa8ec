import { pathWithin } from "../../system/paths.ts";
import type { Exit } from "../../system/process.ts";
import type { SeatFailure, SeatReply, Usage } from "../seat.ts";

/** All that is particular to one vendor's CLI. Only `settings` and `confine` touch the machine. */
export interface Vendor {
  npmPackage: string;
  /** Who receives the prompts, unless the user's settings name another endpoint. */
  provider: string;
  /** Who pays when no API key is passed on. */
  billing: string;
  fence: string;
  /** How to log in, as a sentence without its full stop. */
  login: string;
  /** Variables that lead it to its settings, its login and its endpoint. `*` is any text. */
  variables: readonly string[];
  /** Variables that hold API keys. */
  keys: readonly string[];
  /** It replaces `@path` in a prompt with that file. */
  inlinesPaths?: true;
  /** It takes orders from the folder it starts in, so it starts in an empty one. */
  startsOutside?: true;
  /** Failed attempts in a row to allow, for a CLI that would go on retrying for minutes. */
  patience?: number;
  /**
   * How it is held to `Call.maxUsd`: by a flag in dollars, by one in credits of the vendor's plan,
   * or by the tokens that it reports as it goes.
   */
  costLimit?: "dollars" | "credits" | "usage";
  /** The lowest limit that its flag takes. */
  leastUsd?: number;

  settings(env: NodeJS.ProcessEnv): Settings;
  /** For a CLI whose reads only a sandbox keeps within the snapshot. It tries that sandbox. */
  confine?(cli: Installation): Promise<Confinement>;
  invoke(call: Call): Invocation;
  /** Reads one line while the CLI runs. */
  watch(line: string, stream: Stream): Sign | undefined;
  /** Nothing, if the output holds neither an answer nor a report of an error. */
  parse(output: Output): SeatReply | undefined;
  /** The model to offer, where these words say that the plan no longer has the one asked for. */
  successor?(words: string): string | undefined;
  /** The reads that the output shows, each with its result. */
  reads(output: Output): Read[];
  /** A command that tells whether the user is logged in, and calls no model. */
  status?: { args: string[]; isLoggedIn(exit: Exit): boolean | undefined };
}

/** What the user's own settings for the CLI say. */
export interface Settings {
  model?: string;
  effort?: string;
  /** Where prompts go, if not to the vendor: an address or a provider's name. */
  endpoint?: string;
  /** Who pays, if not the login. */
  billing?: string;
  /** Further variables that hold API keys. */
  keys?: string[];
  /** The variable without which the endpoint cannot be used. */
  neededKey?: string;
  /** Arguments and variables that bring back what the fence makes the CLI skip. */
  args?: string[];
  env?: Record<string, string>;
  /** The same, for what only a file of settings can say. */
  carried?: object;
  /** The user's files that hold the login, by their names in the call's own home folder. */
  lent?: Record<string, string>;
  gap?: Gap;
}

export interface Installation {
  launcher: string;
  env: NodeJS.ProcessEnv;
  settings: Settings;
  signal?: AbortSignal;
}

/** Why a CLI cannot be kept from the user's files here, and what would change that. */
export interface Gap {
  why: string;
  fix: string;
}

export interface Confinement {
  /** Set if it could read nothing here. */
  failure?: SeatFailure;
  gap?: Gap;
  enclose?(start: Start, call: Call): Start;
}

export interface Start {
  command: string;
  args: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
}

export interface Call {
  prompt: string;
  /** The answer's JSON Schema, as text. */
  schema: string;
  snapshot: string;
  reads: boolean;
  model?: string;
  effort?: string;
  maxUsd?: number;
  settings: Settings;
  /** The user's folders: the home folder, the project and the store. */
  apart: readonly string[];
  /** A folder of the call's own, removed after it. */
  folder: string;
  /** Within it, what stands in for the CLI's folder in the user's home. */
  home: string;
}

export interface Invocation {
  args: string[];
  /** For stdin. */
  input?: string;
  env?: Record<string, string>;
  /** Contents to write first, by absolute path. */
  files?: Record<string, string>;
  /** A file in which the CLI reports what it does not print. */
  log?: string;
}

export type Stream = "stdout" | "stderr" | "log";
export type Output = Record<Stream, string>;

/** A tool call, a request's tokens, or a failed attempt that the CLI may be about to repeat. */
export type Sign =
  { kind: "tool"; input?: unknown; usage?: Usage } | { kind: "usage"; usage: Usage } | SeatFailure;

export interface Read {
  /** The tool's input. */
  input?: unknown;
  error?: string;
}

/** Sandboxes show the system's folders, and in a container a project often lies in /usr/src. */
export function inSystem(path: string): boolean {
  return ["/usr", "/etc", "/private"].some((system) => pathWithin(system, path));
}

/** Long lists read better as lines of names with spaces between them. */
export function names(...lines: string[]): string[] {
  return lines.flatMap((line) => line.split(" "));
}

/** A flag with its value, or nothing when there is no value. */
export function option(flag: string, value: string | undefined): string[] {
  return value === undefined ? [] : [flag, value];
}

/** The prompt holds the schema too, so one that would overfill the command line is left out. */
export function inlineSchema(schema: string): string | undefined {
  // A `.cmd` launcher takes 8,191 characters, and escapes every quotation mark several times.
  const most = process.platform === "win32" ? 2000 : 100_000;
  return Buffer.byteLength(schema) <= most ? schema : undefined;
}

/** Where, within the call's folder, a CLI that starts outside the snapshot starts. */
export const START_FOLDER = "start";
