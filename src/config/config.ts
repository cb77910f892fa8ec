import { existsSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { TribunalError } from "../system/error.ts";
import { confine } from "./project-config.ts";
import type { ConfigFile, SeatConfig } from "./schema.ts";

export type Config = ConfigFile & { seats: Record<string, SeatConfig> };

/** The user's config, then the project's, then `file`. A later one wins. */
export async function loadConfig(options: {
  cwd: string;
  file?: string;
  env: NodeJS.ProcessEnv;
}): Promise<Config> {
  const { cwd, file, env } = options;
  const home = env.HOME || env.USERPROFILE;
  const read = async (path: string) =>
    (await import("./config-file.ts")).readConfigFile(path, home);

  const folder = userFolder(env, home);
  const own = folder && findIn(folder, ["config", "tribunal"]);
  const project = findProjectFile(resolve(cwd));

  let config: Config = { seats: {} };
  if (own) config = merge(config, await read(own));
  if (project && !isSameFile(project, file) && !isSameFile(project, own)) {
    config = merge(config, await confine(await read(project), project, config));
  }
  return file ? merge(config, await read(file)) : config;
}

/** A seat is replaced whole, so that one file's key never goes to another file's address. */
function merge(config: Config, file: ConfigFile): Config {
  return { ...config, ...file, seats: { ...config.seats, ...file.seats } };
}

function userFolder(env: NodeJS.ProcessEnv, home: string | undefined): string | undefined {
  const base = env.XDG_CONFIG_HOME || env.APPDATA || (home && join(home, ".config"));
  return base && join(base, "tribunal");
}

/** The nearest one, from `cwd` up to the root of its repository. */
function findProjectFile(cwd: string): string | undefined {
  const folders = [cwd];
  for (let folder = cwd; !existsSync(join(folder, ".git")); folder = dirname(folder)) {
    if (folder === dirname(folder)) return findIn(cwd, ["tribunal"]);
    folders.push(dirname(folder));
  }
  return folders.map((folder) => findIn(folder, ["tribunal"])).find(Boolean);
}

function findIn(folder: string, names: string[]): string | undefined {
  const [found, other] = names
    .flatMap((name) => ["yaml", "yml", "json"].map((ending) => join(folder, `${name}.${ending}`)))
    .filter((path) => existsSync(path));
  if (!other) return found;
  throw new TribunalError("config", `Both ${found} and ${other} exist.`, "Keep one of them.");
}

function isSameFile(path: string, other: string | undefined): boolean {
  return other !== undefined && existsSync(other) && realpathSync(path) === realpathSync(other);
}
