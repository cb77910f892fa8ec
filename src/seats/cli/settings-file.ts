import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { type ParseError, parse as parseJsonc } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { z } from "zod";
import { systemCode, TribunalError } from "../../system/error.ts";

/** A setting of another type counts as not set: the CLI's own checks are the ones that matter. */
export function setting<Value>(shape: z.ZodType<Value>) {
  return shape.optional().catch(undefined);
}

export const textSetting = setting(z.string().min(1));

export function inHome(env: NodeJS.ProcessEnv, ...parts: string[]): string {
  const home = process.platform === "win32" ? env.USERPROFILE : env.HOME;
  return join(home || homedir(), ...parts);
}

/** Reads a CLI's settings from TOML, or from JSON with comments. A missing file sets nothing. */
export function readSettings<Settings>(path: string, shape: z.ZodType<Settings>): Settings {
  try {
    const text = readFileSync(path, "utf8").trim();
    return shape.parse(path.endsWith(".toml") ? parseToml(text) : parseJson(text));
  } catch (cause) {
    if (["ENOENT", "ENOTDIR"].includes(systemCode(cause) ?? "")) return shape.parse({});
    // The parser's own message quotes the file, which may hold a key.
    const problem = systemCode(cause) ? "cannot be read" : "are not well-formed";
    const next = "Correct that file, and try again.";
    throw new TribunalError("config", `The settings in ${path} ${problem}.`, next);
  }
}

function parseJson(text: string): unknown {
  const errors: ParseError[] = [];
  const value = parseJsonc(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors.length > 0) throw new SyntaxError("Not JSON");
  return value ?? {};
}

/** The settings of these names, as far as they are set. */
export function pick(settings: Record<string, unknown>, keys: readonly string[]) {
  return Object.fromEntries(
    Object.entries(settings).filter(([key, value]) => keys.includes(key) && value !== undefined),
  );
}

/** The paths of these files of a folder, by their names. */
export function filesIn(folder: string, names: readonly string[]): Record<string, string> {
  return Object.fromEntries(names.map((name) => [name, join(folder, name)]));
}
