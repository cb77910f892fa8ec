import { TribunalError } from "../../system/error.ts";
import { isListed, seatEnvironment } from "../environment.ts";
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

/** The names of credentials, as against the switches and addresses that share their prefixes. */
const SECRET = /_(?:KEY|KEY_ID|TOKEN|SECRET|PASSWORD)$|_BEARER_/i;

export function setUp({ cli, useApiKeys }: SpecOf<"cli">, env: NodeJS.ProcessEnv): Setup {
  const { variables, keys: usualKeys } = vendors[cli];
  const { settings, problem } = userSettings(cli, env);
  const knownKeys = [...usualKeys, ...(settings.keys ?? [])];
  const listed = Object.keys(env).filter((name) => isListed(name, variables));
  const secrets = listed.filter((name) => SECRET.test(name) && !variables.includes(name));
  const plain = listed.filter((name) => !secrets.includes(name) && !knownKeys.includes(name));

  // A cloud's credentials concern a CLI only if it is set to use another endpoint than its own.
  const isKey = (name: string) =>
    knownKeys.includes(name) || (settings.endpoint && secrets.includes(name));
  const keys = Object.keys(env).filter((name) => env[name] && isKey(name));
  const [passedKeys, withheldKeys] = useApiKeys ? [keys, []] : [[], keys];
  const passed = { ...seatEnvironment(env, [...plain, ...passedKeys]), ...settings.env };
  return { settings, problem, env: passed, passedKeys, withheldKeys };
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
export function loginAdvice(cli: CliName, { settings, passedKeys, withheldKeys }: Setup): string {
  const { login } = vendors[cli];
  const { neededKey } = settings;
  if (neededKey && withheldKeys.includes(neededKey)) {
    return `Pass --use-api-keys to let it use ${neededKey}.`;
  }
  if (neededKey && !passedKeys.includes(neededKey)) {
    return `Set ${neededKey}, and pass --use-api-keys.`;
  }
  if (passedKeys.length > 0) return `Check the key in ${neededKey ?? passedKeys.join(" or ")}.`;
  if (withheldKeys.length === 0) return `${login}.`;
  return `${login}, or pass --use-api-keys to let it use ${withheldKeys.join(" or ")}.`;
}

export function installAdvice(cli: CliName): string {
  return `Install it with \`npm install --global ${vendors[cli].npmPackage}\`.`;
}

/** The model that the user's own settings choose. It may be an alias, such as `opus` or `auto`. */
export function defaultModel(cli: CliName, env: NodeJS.ProcessEnv): string | undefined {
  return userSettings(cli, env).settings.model;
}
