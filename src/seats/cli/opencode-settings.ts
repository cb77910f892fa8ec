import { dirname, join, resolve } from "node:path";
import { z } from "zod";
import { inHome, pick, readSettings } from "./settings-file.ts";
import { names, type Settings } from "./vendor.ts";

type Config = Record<string, unknown>;
const Config = z.record(z.string(), z.unknown());

/** What finds the model, or keeps it from another provider. */
const carried = names("model small_model provider enabled_providers disabled_providers");

export function opencodeSettings(env: NodeJS.ProcessEnv): Settings {
  const own = join(env.XDG_CONFIG_HOME || inHome(env, ".config"), "opencode");
  const data = env.XDG_DATA_HOME || inHome(env, ".local", "share");
  const inFolder = (folder?: string) =>
    folder ? ["opencode.json", "opencode.jsonc"].map((name) => join(folder, name)) : [];
  // In opencode's own order: the later outranks the earlier.
  const config = [
    ...[join(own, "config.json"), ...inFolder(own), env.OPENCODE_CONFIG || []].flat(),
    ...[inHome(env, ".opencode"), env.OPENCODE_CONFIG_DIR].flatMap(inFolder),
  ]
    .map(readConfig)
    .reduce(merge);

  const references = JSON.stringify(config).matchAll(/\{env:(\w+)\}/g);
  return {
    model: typeof config.model === "string" ? config.model : undefined,
    keys: [...references].flatMap(([, name]) => name ?? []),
    carried: config,
    lent: { "data/opencode/auth.json": join(data, "opencode", "auth.json") },
  };
}

/** A `{file:PATH}` counts from the file that holds it, and the copy will lie elsewhere. */
function readConfig(path: string): Config {
  const anchor = (text: string) =>
    text.replace(/(?<=\{file:)[^~}][^}]*/g, (file) => resolve(dirname(path), file));
  const text = JSON.stringify(pick(readSettings(path, Config), carried));
  return JSON.parse(text, (_, value) => (typeof value === "string" ? anchor(value) : value));
}

function merge(under: Config, over: Config): Config {
  const fields = Object.entries(over).map(([key, value]) => {
    const [a, b] = [under[key], value].map((side) => Config.safeParse(side).data);
    return [key, a && b ? merge(a, b) : value];
  });
  return { ...under, ...Object.fromEntries(fields) };
}
