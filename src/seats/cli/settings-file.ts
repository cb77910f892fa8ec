import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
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
    return shape.parse(
      path.endsWith(".toml") ? parseToml(text) : JSON.parse(plainJson(text) || "{}"),
    );
  } catch (cause) {
    if (["ENOENT", "ENOTDIR"].includes(systemCode(cause) ?? "")) return shape.parse({});
    // The parser's own message quotes the file, which may hold a key.
    const problem = systemCode(cause) ? "cannot be read" : "are not well-formed";
    const next = "Correct that file, and try again.";
    throw new TribunalError("config", `The settings in ${path} ${problem}.`, next);
  }
}

function plainJson(text: string): string {
  return text
    .replace(/("(?:\\.|[^"\\])*")|\/\/.*|\/\*[\s\S]*?\*\//g, "$1")
    .replace(/("(?:\\.|[^"\\])*")|,(?=\s*[}\]])/g, "$1")
    .trim();
}
