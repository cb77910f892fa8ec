import { existsSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { TribunalError } from "../system/error.ts";
import { typedText } from "../system/text-file.ts";
import { confine } from "./project-config.ts";
import type { ConfigFile, SeatConfig } from "./schema.ts";

export type Config = ConfigFile & { seats: Record<string, SeatConfig> };

interface Places {
  cwd: string;
  file?: string;
  env: NodeJS.ProcessEnv;
}

const USERS_NAMES = ["config", "tribunal"];
const ENDINGS = ["yaml", "yml", "json"];

/** The user's config, then the project's, then `file`. A later one wins. */
export function loadConfig(places: Places): Promise<Config> {
  return layered(places, async (user, own) => {
    const path = projectFolders(resolve(places.cwd))
      .map((folder) => findIn(folder, ["tribunal"]))
      .find(Boolean);
    if (!path || isSameFile(path, places.file) || isSameFile(path, own)) return {};
    return confine(await readFile(path, places.env), path, user);
  });
}

/**
 * The same, with the project's file taken from another tree, such as the base of a change. One that
 * cannot be used counts as none, so that the change which mends it can be reviewed.
 */
export async function loadConfigFrom(
  read: (paths: readonly string[]) => Promise<Map<string, Buffer>>,
  places: Places,
): Promise<{ config: Config; folder: string }> {
  const paths = projectFolders(resolve(places.cwd)).flatMap((_, depth) =>
    ENDINGS.map((ending) => `${"../".repeat(depth)}tribunal.${ending}`),
  );
  const [[path, bytes] = []] = await read(paths);
  const config = await layered(places, async (user) => {
    if (!path || !bytes) return {};
    try {
      const { parseConfig } = await import("./config-file.ts");
      return await confine(await parseConfig(typedText(bytes, path), path), path, user);
    } catch (error) {
      if (error instanceof TribunalError) return {};
      throw error;
    }
  });
  return { config, folder: dirname(path ?? ".") };
}

async function layered(
  { cwd, file, env }: Places,
  project: (user: Config, usersFile?: string) => Promise<ConfigFile>,
): Promise<Config> {
  const folder = userFolder(env, homeOf(env));
  const own = folder && findIn(folder, USERS_NAMES);
  const user = merge({ seats: {} }, own ? await readFile(own, env) : {});
  if (user.checks) throw checksForAll(own, cwd);
  const config = merge(user, await project(user, own));
  return withChecksFor(cwd, file ? merge(config, await readFile(file, env)) : config, env);
}

function withChecksFor(cwd: string, config: Config, env: NodeJS.ProcessEnv): Config {
  const inFull = (folder: string) => folder.replace(/^~(?=\/)/, () => homeOf(env) ?? "~");
  const [, here] =
    Object.entries(config.projects ?? {}).find(([folder]) => isSameFile(cwd, inFull(folder))) ?? [];
  return here?.checks ? { ...config, checks: { ...here.checks, ...config.checks } } : config;
}

function checksForAll(file: string | undefined, cwd: string): TribunalError {
  return new TribunalError(
    "config",
    `The "checks" in ${file} would run in every project that you review, a stranger's too.`,
    `Put them under their project: projects: { ${JSON.stringify(cwd)}: { checks: { … } } }`,
  );
}

/** The user's own file, or where it would be. */
export function usersConfigPath(env: NodeJS.ProcessEnv): string {
  const folder = userFolder(env, homeOf(env));
  if (folder) return findIn(folder, USERS_NAMES) ?? join(folder, "config.yaml");
  throw new TribunalError("config", "There is no home folder to hold a config.", "Set HOME.");
}

const homeOf = (env: NodeJS.ProcessEnv) => env.HOME || env.USERPROFILE;

async function readFile(path: string, env: NodeJS.ProcessEnv): Promise<ConfigFile> {
  return (await import("./config-file.ts")).readConfigFile(path, homeOf(env));
}

/** A seat is replaced whole, so that one file's key never goes to another file's address. */
function merge(config: Config, file: ConfigFile): Config {
  const projects = config.projects && { projects: { ...config.projects, ...file.projects } };
  return { ...config, ...file, ...projects, seats: { ...config.seats, ...file.seats } };
}

function userFolder(env: NodeJS.ProcessEnv, home: string | undefined): string | undefined {
  const base = env.XDG_CONFIG_HOME || env.APPDATA || (home && join(home, ".config"));
  return base && join(base, "tribunal");
}

/** Where a project's file may be: from `cwd` up to the root of its repository. */
function projectFolders(cwd: string): string[] {
  const folders = [cwd];
  for (let folder = cwd; !existsSync(join(folder, ".git")); folder = dirname(folder)) {
    if (folder === dirname(folder)) return [cwd];
    folders.push(dirname(folder));
  }
  return folders;
}

function findIn(folder: string, names: string[]): string | undefined {
  const [found, other] = names
    .flatMap((name) => ENDINGS.map((ending) => join(folder, `${name}.${ending}`)))
    .filter((path) => existsSync(path));
  if (!other) return found;
  throw new TribunalError("config", `Both ${found} and ${other} exist.`, "Keep one of them.");
}

function isSameFile(path: string, other: string | undefined): boolean {
  return other !== undefined && existsSync(other) && realpathSync(path) === realpathSync(other);
}
