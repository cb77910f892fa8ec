import { failure } from "../failure-words.ts";
import type { SeatFailure } from "../seat.ts";
import type { SpecOf } from "../spec.ts";
import { findLauncher } from "./launcher.ts";
import { installAdvice, loginAdvice, type Setup, setUp } from "./setup.ts";
import type { Confinement, Gap } from "./vendor.ts";
import { type CliName, vendors } from "./vendors.ts";

export interface ReadyCli extends Pick<Confinement, "gap" | "enclose"> {
  kind: "ready";
  launcher: string;
  setup: Setup;
}

/** A CLI with its fence, or why it cannot sit on this machine. No model is called. */
export async function readyCli(
  spec: SpecOf<"cli">,
  env: NodeJS.ProcessEnv,
  signal?: AbortSignal,
): Promise<ReadyCli | SeatFailure> {
  const { cli } = spec;
  const launcher = findLauncher(cli, env);
  if (!launcher) return notInstalled(cli);

  const setup = setUp(spec, env);
  const { problem, settings, passedKeys } = setup;
  if (problem) return { kind: "crashed", message: problem.message, next: problem.next };
  if (settings.neededKey && !passedKeys.includes(settings.neededKey)) {
    const message = `The provider in ${cli}'s settings takes its key from ${settings.neededKey}.`;
    return { kind: "auth", message, next: loginAdvice(cli, setup) };
  }

  const confinement = await vendors[cli].confine?.({ launcher, env: setup.env, settings, signal });
  if (confinement?.failure) return confinement.failure;
  if (confinement?.gap && !spec.unconfined) return unconfined(spec, confinement.gap);
  return { kind: "ready", launcher, setup, ...confinement };
}

export function notInstalled(cli: CliName): SeatFailure {
  const message = `${cli} was not found on the PATH.`;
  return { kind: "not-installed", message, next: installAdvice(cli) };
}

function unconfined({ cli }: SpecOf<"cli">, { why, fix }: Gap): SeatFailure {
  const allow = `To seat it anyway, put this in your own config: seats: { ${cli}: { unconfined: true } }`;
  return { ...failure("unconfined", why), next: `${fix.replace(/\.?$/, ".")} ${allow}` };
}
