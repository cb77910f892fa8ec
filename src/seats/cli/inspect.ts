import type { SpecOf } from "../spec.ts";
import { findLauncher } from "./launcher.ts";
import { query, versionOf } from "./query.ts";
import { readyCli } from "./ready.ts";
import { installAdvice, loginAdvice, setUp } from "./setup.ts";
import { type CliName, vendors } from "./vendors.ts";

interface Inspection {
  installed: boolean;
  version?: string;
  /** Not set when the CLI cannot tell without a model call. */
  loggedIn?: boolean;
  /** Why it is not kept from the user's files, where the user has allowed that. */
  gap?: string;
  fix?: string;
}

export function isInstalled(cli: CliName, env: NodeJS.ProcessEnv): boolean {
  return findLauncher(cli, env) !== undefined;
}

/** Whether a CLI is ready to sit. It calls no model, and passes on no output but the version. */
export async function inspectCli(spec: SpecOf<"cli">, env: NodeJS.ProcessEnv): Promise<Inspection> {
  const { cli } = spec;
  const launcher = findLauncher(cli, env);
  if (!launcher) return { installed: false, fix: installAdvice(cli) };

  const setup = setUp(spec, env);
  const { status } = vendors[cli];
  // With a key, or an endpoint that may need none, only a call can tell whether it works.
  const needsLogin = setup.passedKeys.length === 0 && !setup.settings.endpoint;
  const [version, ready, loggedIn] = await Promise.all([
    versionOf(launcher, setup.env),
    readyCli(spec, env),
    status && needsLogin
      ? query(launcher, status.args, setup.env).then(status.isLoggedIn)
      : undefined,
  ]);

  const fixes = [
    !version && `\`${cli} --version\` fails. ${installAdvice(cli)}`,
    ready.kind !== "ready" && `${ready.message} ${ready.next}`,
    loggedIn === false && loginAdvice(cli, setup),
  ];
  const gap = ready.kind === "ready" ? ready.gap?.why : undefined;
  return { installed: true, version, loggedIn, gap, fix: fixes.find(Boolean) || undefined };
}
