import { isAbsolute } from "node:path";
import { apiTerms, missingForApi } from "./api/providers.ts";
import type { Seat, SeatFailure } from "./seat.ts";
import type { SeatSpec, SeatTerms, SpecOf } from "./spec.ts";

interface Inspection {
  ready: boolean;
  installed?: boolean;
  version?: string;
  loggedIn?: boolean;
  /** Why it is not kept from the user's files, where the user has allowed that. */
  gap?: string;
  fix?: string;
}

type Env = NodeJS.ProcessEnv;

/** All that differs between the kinds of seat. Each loads its code only when it is used. */
interface SeatKind<Spec> {
  /** The config's keys that only some kinds take. */
  keys: readonly string[];
  terms(spec: Spec, env: Env): SeatTerms | Promise<SeatTerms>;
  /** A kind that has none is never started by Tribunal: its answers are handed in. */
  open?(spec: Spec, env: Env): Promise<Seat>;
  /** What would stop the seat, as far as that shows at once. No model is called. */
  missing?(
    spec: Spec,
    env: Env,
    signal?: AbortSignal,
  ): SeatFailure | undefined | Promise<SeatFailure | undefined>;
  /** What `doctor` shows, where that is more than `missing` tells. */
  inspect?(spec: Spec, env: Env): Promise<Inspection>;
  /** The variables that the config hands to it, whatever their names. */
  variables?(spec: Spec): readonly string[];
}

const kinds: { [Kind in SeatSpec["kind"]]: SeatKind<SpecOf<Kind>> } = {
  cli: {
    keys: ["effort", "unconfined"],
    async terms(spec, env) {
      const { cliTerms, costLimitOf } = await import("./cli/cli-seat.ts");
      return { ...cliTerms(spec, env), costLimit: await costLimitOf(spec, env) };
    },
    open: async (spec, env) => (await import("./cli/cli-seat.ts")).cliSeat(spec, env),
    missing: missingCli,
    async inspect(spec, env) {
      const found = await (await import("./cli/inspect.ts")).inspectCli(spec, env);
      return { ready: found.installed && !found.fix, ...found };
    },
  },
  api: {
    keys: ["effort", "baseUrl", "apiKeyEnv", "tools", "structuredOutput", "price", "contextTokens"],
    terms: apiTerms,
    open: async (spec, env) => (await import("./api/api-seat.ts")).apiSeat(spec, env),
    missing: missingForApi,
    variables: ({ apiKeyEnv }) => (apiKeyEnv ? [apiKeyEnv] : []),
  },
  command: {
    keys: ["command", "env"],
    terms: ({ command }) => ({
      provider: `your command ${command[0]}`,
      billing: "as that command is billed",
      fence: "the read-only snapshot alone: the command runs with your rights",
    }),
    open: async (spec, env) => (await import("./command.ts")).commandSeat(spec, env),
    missing: missingCommand,
    async inspect(spec, env) {
      const found = inspectionOf(await missingCommand(spec, env));
      return { ...found, installed: found.ready };
    },
    variables: ({ env = [] }) => env,
  },
  manual: {
    keys: [],
    terms: ({ host }) => ({
      provider: host ? "the agent that started Tribunal" : "wherever you take the prompt",
      billing: "nothing through Tribunal",
      fence: "none: the answer is handed in",
    }),
  },
  custom: {
    keys: [],
    terms: ({ name }) => ({
      provider: `the program's own seat ${name}`,
      billing: "as that seat is billed",
      fence: "the read-only snapshot alone: the seat runs in the calling program",
    }),
  },
};

export const kindOf = ({ kind }: SeatSpec): SeatKind<SeatSpec> => kinds[kind];

export const kindsKeys = Object.values(kinds).flatMap(({ keys }) => keys);

export const canOpen = (spec: SeatSpec) => kindOf(spec).open !== undefined;

export function openSeat(spec: SeatSpec, env: Env): Promise<Seat> {
  const opened = kindOf(spec).open?.(spec, env);
  if (!opened) throw new Error(`A ${spec.kind} seat cannot be opened.`);
  return opened;
}

export const termsOf = async (spec: SeatSpec, env: Env) => kindOf(spec).terms(spec, env);

export const missingForSeat = async (spec: SeatSpec, env: Env, signal?: AbortSignal) =>
  kindOf(spec).missing?.(spec, env, signal);

/** What `doctor` shows. It calls no model, so it cannot tell whether a key is accepted. */
export async function inspectSeat(spec: SeatSpec, env: Env): Promise<Inspection> {
  return kindOf(spec).inspect?.(spec, env) ?? inspectionOf(await missingForSeat(spec, env));
}

function inspectionOf(missing: SeatFailure | undefined): Inspection {
  return missing ? { ready: false, fix: `${missing.message} ${missing.next}` } : { ready: true };
}

async function missingCli(
  spec: SpecOf<"cli">,
  env: Env,
  signal?: AbortSignal,
): Promise<SeatFailure | undefined> {
  const ready = await (await import("./cli/ready.ts")).readyCli(spec, env, signal);
  // Other troubles pause the run, which can go on once they are mended.
  return ready.kind === "not-installed" || ready.kind === "unconfined" ? ready : undefined;
}

async function missingCommand(
  { command: [program = ""] }: SpecOf<"command">,
  env: Env,
): Promise<SeatFailure | undefined> {
  const { default: which } = await import("which");
  const { findLauncher } = await import("./cli/launcher.ts");
  // A relative path, which only the library can give, counts from a snapshot not yet made.
  const isPath = /[/\\]/.test(program);
  if (isPath && !isAbsolute(program)) return undefined;
  if (isPath ? which.sync(program, { nothrow: true }) : findLauncher(program, env))
    return undefined;
  return {
    kind: "not-installed",
    message: `The command ${program} was not found, or is not executable.`,
    next: "Install it, or correct the seat's `command` in the config.",
  };
}
