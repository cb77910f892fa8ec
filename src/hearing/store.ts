import { randomBytes } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { z } from "zod";
import { messageOf, systemCode, TribunalError } from "../system/error.ts";
import { FORMAT } from "./case.ts";

/** Where runs live: in the user's state folder, and never in the project. */
export function storeFolder(env: NodeJS.ProcessEnv, platform = process.platform): string {
  if (env.TRIBUNAL_HOME) return resolve(env.TRIBUNAL_HOME);
  const home = (platform === "win32" ? env.USERPROFILE : env.HOME) || homedir();
  if (platform === "win32")
    return join(env.LOCALAPPDATA || join(home, "AppData", "Local"), "tribunal");
  if (platform === "darwin") return join(home, "Library", "Application Support", "tribunal");
  return join(env.XDG_STATE_HOME || join(home, ".local", "state"), "tribunal");
}

export interface RunPlace {
  store: string;
  run: string;
  folder: string;
  /** Apart from `folder`, so that a seat which looks around finds no other seat's answer. */
  snapshot: string;
}

export function placeOf(store: string, run: string): RunPlace {
  return { store, run, folder: join(store, "runs", run), snapshot: join(store, "snapshots", run) };
}

/** An id that sorts by time, as in `20260314-093012-4f2a9c`. */
export function newRunId(): string {
  const time = new Date().toISOString().slice(0, 19).replace(/[-:]/g, "").replace("T", "-");
  return `${time}-${randomBytes(3).toString("hex")}`;
}

/** The runs that got as far as having a case, newest first. */
export function listRunIds(store: string): string[] {
  const runs = join(store, "runs");
  const names = existsSync(runs) ? inStore(() => readdirSync(runs)) : [];
  const isRun = (name: string) =>
    ["case.json", "verdict.json"].some((file) => existsSync(join(runs, name, file)));
  return names.filter(isRun).sort().reverse();
}

/** Finds a run by its id, or by a start or end of it that fits only one. */
export function findRun(store: string, id: string): RunPlace {
  const ids = listRunIds(store);
  const fits = ids.includes(id) ? [id] : ids.filter((r) => r.startsWith(id) || r.endsWith(id));
  const [run] = fits;
  if (run && id && fits.length === 1) return placeOf(store, run);
  const problem = run ? `"${id}" fits ${fits.length} runs.` : `There is no run "${id}".`;
  throw new TribunalError("store", problem, "List the runs with `tribunal runs`.");
}

export function makeFolder(folder: string): void {
  inStore(() => mkdirSync(folder, { recursive: true, mode: 0o700 }));
}

/** Writes a file whole or not at all. */
export function saveFile(folder: string, name: string, text: string): void {
  const draft = join(folder, `.${name}.${process.pid}`);
  inStore(() => {
    writeFileSync(draft, text, { mode: 0o600, flush: true });
    renameSync(draft, join(folder, name));
  });
}

export function saveJson(folder: string, name: string, value: unknown): void {
  saveFile(folder, name, `${JSON.stringify(value, null, 2)}\n`);
}

/** Reads one of a run's JSON files, or nothing if it has none. */
export function loadJson<T>(folder: string, name: string, schema: z.ZodType<T>): T | undefined {
  const path = join(folder, name);
  if (!existsSync(path)) return undefined;
  const text = inStore(() => readFileSync(path, "utf8"));
  let format: unknown;
  try {
    const value = JSON.parse(text);
    format = value.format;
    return schema.parse(value);
  } catch (cause) {
    if (typeof format === "number" && format > FORMAT) {
      const problem = `${path} has format ${format}, from a later release of Tribunal.`;
      throw new TribunalError("store", problem, "Upgrade Tribunal to open it.");
    }
    const next = "Restore the file, or delete the run's folder.";
    throw new TribunalError("store", `${path} is damaged.`, next, { cause });
  }
}

/** Turns a full disk or a refused write into an error that says what to do. */
export function inStore<T>(work: () => T): T {
  try {
    return work();
  } catch (cause) {
    const code = systemCode(cause);
    if (!code) throw cause;
    const isFull = code === "ENOSPC" || code === "EDQUOT";
    throw new TribunalError(
      "store",
      `The store of runs ${isFull ? "is on a full disk" : "cannot be used"}: ${messageOf(cause)}`,
      `${isFull ? "Free some space" : "Mend that"}, or set TRIBUNAL_HOME to a folder you can write.`,
      { cause },
    );
  }
}
