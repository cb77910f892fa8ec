import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { git } from "../../evidence/git.ts";
import { inStore, makeFolder, saveFile, storeFolder } from "../../hearing/store.ts";
import { TribunalError } from "../../system/error.ts";
import { trySandbox } from "./try-sandbox.ts";
import type { Diagnosis, Probe } from "./view.ts";

/** What a run needs apart from seats. Each is tried, not only looked for. */
export async function inspectMachine(
  env: NodeJS.ProcessEnv,
): Promise<Pick<Diagnosis, "git" | "store" | "sandbox">> {
  return {
    git: await trying(async () => (await git(tmpdir(), ["version"])).trim()),
    store: await trying(async () => tryStore(env)),
    sandbox: await trySandbox(env),
  };
}

/** A new folder within the store, which the caller removes. */
export function borrowFolder(env: NodeJS.ProcessEnv): string {
  const store = storeFolder(env);
  makeFolder(store);
  return inStore(() => mkdtempSync(join(store, "doctor-")));
}

function tryStore(env: NodeJS.ProcessEnv): string {
  const folder = borrowFolder(env);
  try {
    saveFile(folder, "trial", "A full disk still takes an empty file.");
    return storeFolder(env);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function trying(work: () => Promise<string>): Promise<Probe> {
  try {
    return { works: true, detail: await work(), fix: null };
  } catch (error) {
    if (!(error instanceof TribunalError)) throw error;
    return { works: false, detail: error.message, fix: error.next };
  }
}
