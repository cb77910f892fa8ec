import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { systemCode, TribunalError } from "./error.ts";

const FAULTS: Record<string, string> = {
  ENOSPC: "is full",
  EDQUOT: "is full",
  ENOENT: "does not exist",
  ENOTDIR: "is not a folder",
};

/** Lends `work` a temporary folder, and removes it afterwards. */
export async function withScratch<T>(
  name: string,
  work: (folder: string) => Promise<T>,
): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), `tribunal-${name}-`)).catch((error) => {
    throw unusable(error);
  });
  try {
    return await work(folder);
  } catch (error) {
    throw FAULTS[systemCode(error) ?? ""] === "is full" ? unusable(error) : error;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Every call needs a temporary folder, so one that is of no use is found before the first. */
export function tryScratch(): Promise<void> {
  return withScratch("trial", (folder) => writeFile(join(folder, "room"), Buffer.alloc(65_536)));
}

function unusable(cause: unknown): TribunalError {
  const fault = FAULTS[systemCode(cause) ?? ""] ?? "cannot be written to";
  const next = "Mend that, or set TMPDIR to another folder.";
  return new TribunalError("store", `The temporary folder ${tmpdir()} ${fault}.`, next, { cause });
}
