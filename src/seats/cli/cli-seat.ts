import { tariffOf } from "../cost.ts";
import { failure, failureFromWords } from "../failure-words.ts";
import { exitFailure, lastWords, overflowed } from "../program.ts";
import type { Seat, SeatFailure, SeatReply, SeatRequest } from "../seat.ts";
import type { SeatTerms, SpecOf } from "../spec.ts";
import { blindness } from "./blind.ts";
import { versionOf } from "./query.ts";
import { notInstalled, readyCli } from "./ready.ts";
import { refusedFlag } from "./refused-flag.ts";
import { type CliExit, runCli } from "./run-cli.ts";
import { loginAdvice, setUp, userSettings } from "./setup.ts";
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
    fence: spec.unconfined ? `${fence}, or none where that cannot be had: you allowed that` : fence,
  };
}

/** Whether the CLI can be stopped within a call. Its tokens tell nothing without a price. */
export async function costLimitOf(
  spec: SpecOf<"cli">,
  env: NodeJS.ProcessEnv,
): Promise<SeatTerms["costLimit"]> {
  const { costLimit } = vendors[spec.cli];
  const { settings } = userSettings(spec.cli, env);
  const isHeld =
    costLimit === "usage"
      ? await tariffOf(spec, spec.model ?? settings.model)
      : costLimit === "dollars" || (costLimit === "credits" && !settings.endpoint);
  return isHeld ? "between-requests" : undefined;
}

async function ask(
  spec: SpecOf<"cli">,
  env: NodeJS.ProcessEnv,
  request: SeatRequest,
): Promise<SeatReply> {
  const { cli } = spec;
  const vendor = vendors[cli];
  const ready = await readyCli(spec, env, request.signal);
  if (ready.kind !== "ready") return ready;
  const { launcher, setup } = ready;
  const model = spec.model ?? setup.settings.model;
  const effort = spec.effort ?? setup.settings.effort;

  const budget = request.budget && (await costLimitOf(spec, env)) && request.budget;
  const maxUsd = await budget?.reserve(vendor.leastUsd);
  if (budget && maxUsd === undefined) return failure("budget");
  const tariff = budget && (await tariffOf(spec, model));
  const exit = await runCli({ ...ready, vendor, model, effort, maxUsd, tariff }, request);

  const flag = refusedFlag(exit);
  if (flag) return flagRefused(cli, await versionOf(launcher, setup.env), flag);
  const reply = replyOf(cli, exit);
  if (reply.kind === "auth") return { ...reply, next: loginAdvice(cli, setup) };
  // The model is never swapped for the user, who may have pinned it for a reason.
  const successor = reply.kind === "wrong-model" && vendor.successor?.(reply.message);
  if (successor) return { ...reply, next: `Name one that your plan has, as ${cli}:${successor}.` };

  const hadToRead = reply.kind === "answer" && request.reads;
  const blind = hadToRead && blindness(vendor.reads(exit), request.cwd);
  if (!blind) return reply;
  // If its sandbox has stopped working, a new trial of it names the cause.
  const retried = await readyCli(spec, env, request.signal);
  return { ...(retried.kind === "blind" ? retried : blind), usage: reply.usage };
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

/** Running without the flag could mean running without the fence. */
function flagRefused(cli: CliName, version: string | undefined, flag: string): SeatFailure {
  const update = `Update ${vendors[cli].npmPackage} and Tribunal`;
  return {
    kind: "crashed",
    message: `${cli} ${version ?? "(version unknown)"} does not accept ${flag}.`,
    next: `${update}, or install the release that Tribunal's docs/vendor-clis.md lists.`,
  };
}
