import { statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { parseDocument, visit } from "yaml";
import type { z } from "zod";
import { messageOf, TribunalError } from "../system/error.ts";
import { limits } from "../system/limits.ts";
import { withoutPasteMarks } from "../system/pasted.ts";
import { suggest } from "../system/suggest.ts";
import { readTextFile } from "../system/text-file.ts";
import {
  type ConfigFile,
  configOptions,
  configSchema,
  ProjectConfig,
  SeatConfig,
} from "./schema.ts";

/** Reads one config file, in YAML or JSON. */
export async function readConfigFile(path: string, home: string | undefined): Promise<ConfigFile> {
  const config = await parseConfig(
    await readTextFile(path, "The config", limits.configBytes),
    path,
  );
  for (const seat of Object.values(config.seats ?? {})) {
    if (seat.command) seat.command = anchor(seat.command, dirname(path), home);
  }
  return config;
}

export async function parseConfig(text: string, path: string): Promise<ConfigFile> {
  const schema = configSchema(await configOptions());
  const parsed = schema.safeParse(readYaml(text, path) || {});
  if (!parsed.success) throw mistake(path, parsed.error.issues, Object.keys(schema.shape));
  return parsed.data;
}

function readYaml(text: string, path: string): unknown {
  const document = parseDocument(withoutPasteMarks(text), {
    schema: "failsafe",
    merge: true,
    logLevel: "error",
  });
  visit(document, {
    Scalar(place, node) {
      const isUnset = node.type === "PLAIN" && /^(?:|~|null)$/.test(String(node.value));
      if (place === "value" && isUnset) node.value = null;
    },
  });
  try {
    if (document.errors[0]) throw document.errors[0];
    const dropUnset = (key: unknown, value: unknown) =>
      key === "$schema" ? undefined : (value ?? undefined);
    return document.toJS({ reviver: dropUnset });
  } catch (cause) {
    // The rest of the message quotes the file, where a key may have been pasted.
    const problem = `${path} cannot be read: ${messageOf(cause).replace(/:?\n.*/s, "")}.`;
    throw new TribunalError("config", problem, "Mend that line, and try again.");
  }
}

function mistake(file: string, issues: z.core.$ZodIssue[], keys: string[]): TribunalError {
  const [issue] = issues;
  const path = issue?.path.map(String) ?? [];
  if (issue?.code !== "unrecognized_keys") {
    const place = path.length > 0 ? `In ${file}, "${path.join(".")}" must be` : `${file} must hold`;
    return new TribunalError("config", `${place} ${issue?.message}.`, "Correct it, and try again.");
  }
  const [key = ""] = issue.keys;
  const { shape } = path[0] === "projects" ? ProjectConfig : SeatConfig;
  const valid = path.length > 0 ? Object.keys(shape) : keys;
  const problem = `${file} has the unknown key "${[...path, key].join(".")}".`;
  return new TribunalError("config", problem, suggest(key, valid));
}

/**
 * A seat starts in the snapshot, where `node seat.js` would run the reviewed project's file.
 * So the program's path, and each argument that names a file beside the config, is made absolute.
 */
function anchor(command: string[], folder: string, home: string | undefined): string[] {
  return command.map((word, index) => {
    if (home && word.startsWith("~/")) return join(home, word.slice(2));
    const path = resolve(folder, word);
    if (index === 0) return /[/\\]/.test(word) ? path : word;
    return /^\.\.?[/\\]./.test(word) || (/[./\\]/.test(word) && isFile(path)) ? path : word;
  });
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    // An argument may be any text, such as a script too long to be a path.
    return false;
  }
}
