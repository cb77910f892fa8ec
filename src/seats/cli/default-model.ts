import { userSettings } from "./setup.ts";
import type { CliName } from "./vendors.ts";

/** The model that the user's own settings choose. It may be an alias, such as `opus` or `auto`. */
export function defaultModel(cli: CliName, env: NodeJS.ProcessEnv): string | undefined {
  return userSettings(cli, env).settings.model;
}
