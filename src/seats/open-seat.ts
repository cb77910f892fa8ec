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

/** Loads only the code that this kind of seat needs. */
export async function openSeat(
  spec: SpecOf<"cli" | "api" | "command">,
  env: NodeJS.ProcessEnv,
): Promise<Seat> {
  switch (spec.kind) {
    case "cli":
      return (await import("./cli/cli-seat.ts")).cliSeat(spec, env);
    case "api":
      return (await import("./api/api-seat.ts")).apiSeat(spec, env);
    case "command":
      return (await import("./command.ts")).commandSeat(spec, env);
  }
}

export async function termsOf(spec: SeatSpec, env: NodeJS.ProcessEnv): Promise<SeatTerms> {
  switch (spec.kind) {
    case "cli":
      return (await import("./cli/cli-seat.ts")).cliTerms(spec, env);
    case "api":
      return apiTerms(spec, env);
    case "command":
      return {
        provider: `your command ${spec.command[0]}`,
        billing: "as that command is billed",
        fence: "the read-only snapshot alone: the command runs with your rights",
      };
    case "manual":
      return {
        provider: spec.host ? "the agent that started Tribunal" : "wherever you take the prompt",
        billing: "nothing through Tribunal",
        fence: "none: the answer is handed in",
      };
    case "custom":
      return {
        provider: `the program's own seat ${spec.name}`,
        billing: "as that seat is billed",
        fence: "the read-only snapshot alone: the seat runs in the calling program",
      };
  }
}

/** What would stop the seat, as far as that shows at once: no model is called. */
export async function missingForSeat(
  spec: SeatSpec,
  env: NodeJS.ProcessEnv,
): Promise<SeatFailure | undefined> {
  switch (spec.kind) {
    case "cli":
      return missingCli(spec, env);
    case "api":
      return missingForApi(spec, env);
    case "command":
      return missingCommand(spec, env);
    default:
      return undefined;
  }
}

/** What `doctor` shows. It calls no model, so it cannot tell whether a key is accepted. */
export async function inspectSeat(spec: SeatSpec, env: NodeJS.ProcessEnv): Promise<Inspection> {
  if (spec.kind === "cli") {
    const found = await (await import("./cli/inspect.ts")).inspectCli(spec, env);
    return { ready: found.installed && !found.fix, ...found };
  }
  const missing = await missingForSeat(spec, env);
  return {
    ready: !missing,
    ...(spec.kind === "command" && { installed: !missing }),
    ...(missing && { fix: `${missing.message} ${missing.next}` }),
  };
}

async function missingCli(
  spec: SpecOf<"cli">,
  env: NodeJS.ProcessEnv,
): Promise<SeatFailure | undefined> {
  const ready = await (await import("./cli/ready.ts")).readyCli(spec, env);
  return ready.kind === "ready" ? undefined : ready;
}

async function missingCommand(
  { command: [program = ""] }: SpecOf<"command">,
  env: NodeJS.ProcessEnv,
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
