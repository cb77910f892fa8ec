import type { Exit } from "../../system/process.ts";
import type { SeatFailure, SeatReply } from "../seat.ts";

/** All that is particular to one vendor's CLI. Only `settings` touches the disk. */
export interface Vendor {
  npmPackage: string;
  /** Who receives the prompts, unless the user's settings name another endpoint. */
  provider: string;
  /** Who pays when no API key is passed on. */
  billing: string;
  fence: string;
  /** How to log in, as a sentence without its full stop. */
  login: string;
  /** Variables that lead it to its settings, its login and its endpoint. */
  variables: readonly string[];
  /** Variables that hold API keys. */
  keys: readonly string[];
  /** It replaces `@path` in a prompt with that file. */
  inlinesPaths?: true;
  /** It takes orders from the folder it starts in, so it starts in an empty one. */
  startsOutside?: true;
  /** Failed attempts in a row to allow, for a CLI that would go on retrying for minutes. */
  patience?: number;

  settings(env: NodeJS.ProcessEnv): Settings;
  invoke(call: Call): Invocation;
  /** Reads one line while the CLI runs. */
  watch(line: string, stream: Stream): Sign | undefined;
  /** Nothing, if the output holds neither an answer nor a report of an error. */
  parse(output: Output): SeatReply | undefined;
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
  /** Arguments and variables that bring back what the fence makes the CLI skip. */
  args?: string[];
  env?: Record<string, string>;
  /** The same, for what only a file of settings can say. */
  carried?: object;
}

export interface Call {
  prompt: string;
  /** The answer's JSON Schema, as text. */
  schema: string;
  snapshot: string;
  reads: boolean;
  model?: string;
  effort?: string;
  carried?: Settings["carried"];
  /** An empty folder, removed after the call. */
  folder: string;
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

/** A tool call with its input, or a failed attempt that the CLI may be about to repeat. */
export type Sign = { kind: "tool"; input: unknown } | SeatFailure;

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
