import type { Exit } from "../../system/process.ts";
import { runSeatProgram, withCallFolder } from "../program.ts";
import type { SpecOf } from "../spec.ts";
import { findLauncher } from "./launcher.ts";
import { installAdvice, loginAdvice, setUp } from "./setup.ts";
import { type CliName, vendors } from "./vendors.ts";

const INSPECTION_MS = 30_000;

interface Inspection {
  installed: boolean;
  version?: string;
  /** Not set when the CLI cannot tell without a model call. */
  loggedIn?: boolean;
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
  const [version, loggedIn] = await Promise.all([
    versionOf(launcher, setup.env),
    status && needsLogin
      ? query(launcher, status.args, setup.env).then(status.isLoggedIn)
      : undefined,
  ]);

  const fixes = [
    !version && `\`${cli} --version\` fails. ${installAdvice(cli)}`,
    setup.problem && `${setup.problem.message} ${setup.problem.next}`,
    loggedIn === false && loginAdvice(cli, setup),
  ];
  return { installed: true, version, loggedIn, fix: fixes.find(Boolean) || undefined };
}

export async function versionOf(
  launcher: string,
  env: NodeJS.ProcessEnv,
): Promise<string | undefined> {
  const { code, stdout } = await query(launcher, ["--version"], env);
  return code === 0 ? /\d+\.\d+\.\d+(?:-[\w.]*\w)?/.exec(stdout)?.[0] : undefined;
}

/** Runs in an empty folder, where the CLI finds no project's settings. */
function query(command: string, args: string[], env: NodeJS.ProcessEnv): Promise<Exit> {
  const signal = AbortSignal.timeout(INSPECTION_MS);
  return withCallFolder((cwd) => runSeatProgram({ command, args, cwd, env, signal }));
}
