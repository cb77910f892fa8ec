import { failure, failureFromWords } from "../failure-words.ts";
import { exitFailure, lastWords, overflowed } from "../program.ts";
import type { Seat, SeatFailure, SeatReply, SeatRequest } from "../seat.ts";
import type { SeatTerms, SpecOf } from "../spec.ts";
import { versionOf } from "./inspect.ts";
import { findLauncher } from "./launcher.ts";
import { refusedFlag } from "./refused-flag.ts";
import { type CliExit, runCli } from "./run-cli.ts";
import { installAdvice, loginAdvice, setUp } from "./setup.ts";
import { type CliName, vendors } from "./vendors.ts";

/** A model reached through its vendor's CLI, with the user's own login. */
export function cliSeat(spec: SpecOf<"cli">, env: NodeJS.ProcessEnv): Seat {
  const { name, family, model } = spec;
  return { name, family, model, ask: (request) => ask(spec, env, request) };
}

export function cliTerms(spec: SpecOf<"cli">, env: NodeJS.ProcessEnv): SeatTerms {
  const { provider, billing: usual, fence } = vendors[spec.cli];
  const { settings, passedKeys, withheldKeys } = setUp(spec, env);
  const { endpoint, billing = usual } = settings;
  const withheld = withheldKeys.length > 0 ? ` (${withheldKeys.join(", ")} withheld)` : "";
  return {
    // An address may hold a password.
    provider: endpoint ? URL.parse(endpoint)?.host || endpoint : provider,
    billing:
      passedKeys.length > 0 ? `by the token, to ${passedKeys.join(" or ")}` : billing + withheld,
    fence,
  };
}

async function ask(
  spec: SpecOf<"cli">,
  env: NodeJS.ProcessEnv,
  request: SeatRequest,
): Promise<SeatReply> {
  const { cli } = spec;
  const launcher = findLauncher(cli, env);
  if (!launcher) return notInstalled(cli);
  const setup = setUp(spec, env);
  if (setup.problem)
    return { kind: "crashed", message: setup.problem.message, next: setup.problem.next };

  const model = spec.model ?? setup.settings.model;
  const effort = spec.effort ?? setup.settings.effort;
  const exit = await runCli({ vendor: vendors[cli], launcher, setup, model, effort }, request);

  const flag = refusedFlag(exit);
  if (flag) return flagRefused(cli, await versionOf(launcher, setup.env), flag);
  const reply = replyOf(cli, exit);
  return reply.kind === "auth" ? { ...reply, next: loginAdvice(cli, setup) } : reply;
}

function replyOf(cli: CliName, exit: CliExit): SeatReply {
  const { ending, code, stderr, trouble } = exit;
  if (ending === "not-found") return notInstalled(cli);
  if (ending === "overflowed") return overflowed(cli);
  if (ending === "aborted") return failure("timeout", trouble?.message ?? lastPlainWords(exit));
  if (ending === "stopped" && trouble) return trouble;

  const reply = vendors[cli].parse(exit);
  if (reply && reply.kind !== "answer") return reply;
  if (reply?.text.trim()) return { ...reply, diagnostics: stderr };
  if (code !== 0) return { ...exitFailure(cli, code, stderr), usage: reply?.usage };
  return { ...(failureFromWords(stderr) ?? failure("empty")), usage: reply?.usage };
}

/** A CLI that waits for a login or an approval has asked for it, outside its events. */
function lastPlainWords({ stdout, stderr }: CliExit): string {
  return lastWords(stdout.replace(/^[[{].*/gm, "")) || lastWords(stderr);
}

function notInstalled(cli: CliName): SeatFailure {
  return {
    kind: "not-installed",
    message: `${cli} was not found on the PATH.`,
    next: installAdvice(cli),
  };
}

/** Running without the flag could mean running without the fence. */
function flagRefused(cli: CliName, version: string | undefined, flag: string): SeatFailure {
  const update = `Update ${vendors[cli].npmPackage} and Tribunal`;
  return {
    kind: "crashed",
    message: `${cli} ${version ?? "(version unknown)"} does not accept ${flag}.`,
    next: `${update}, or install the release that Tribunal's docs/vendor-clis.md lists.`,
  };
}
