import { TribunalError } from "../../system/error.ts";
import { seatEnvironment } from "../environment.ts";
import type { SpecOf } from "../spec.ts";
import type { Settings } from "./vendor.ts";
import { type CliName, vendors } from "./vendors.ts";

/** How a CLI will run for this user. */
export interface Setup {
  settings: Settings;
  /** Why the settings could not be read. Running without them might reach the wrong endpoint. */
  problem?: TribunalError;
  env: NodeJS.ProcessEnv;
  /** The names of the API keys that are set, and passed on or withheld. */
  passedKeys: string[];
  withheldKeys: string[];
}

export function setUp({ cli, useApiKeys }: SpecOf<"cli">, env: NodeJS.ProcessEnv): Setup {
  const vendor = vendors[cli];
  const { settings, problem } = userSettings(cli, env);
  const isKey = (name: string) => vendor.keys.includes(name) || settings.keys?.includes(name);
  const keys = Object.keys(env).filter((name) => env[name] && isKey(name));
  const [passedKeys, withheldKeys] = useApiKeys ? [keys, []] : [[], keys];
  const listed = seatEnvironment(env, [...vendor.variables, ...passedKeys]);
  return { settings, problem, env: { ...listed, ...settings.env }, passedKeys, withheldKeys };
}

export function userSettings(
  cli: CliName,
  env: NodeJS.ProcessEnv,
): Pick<Setup, "settings" | "problem"> {
  try {
    return { settings: vendors[cli].settings(env) };
  } catch (problem) {
    if (problem instanceof TribunalError) return { settings: {}, problem };
    throw problem;
  }
}

/** What to do when the CLI has no login that works. */
export function loginAdvice(cli: CliName, { passedKeys, withheldKeys }: Setup): string {
  const { login } = vendors[cli];
  if (passedKeys.length > 0) return `Check the key in ${passedKeys.join(" or ")}.`;
  if (withheldKeys.length === 0) return `${login}.`;
  return `${login}, or pass --use-api-keys to let it use ${withheldKeys.join(" or ")}.`;
}

export function installAdvice(cli: CliName): string {
  return `Install it with \`npm install --global ${vendors[cli].npmPackage}\`.`;
}
