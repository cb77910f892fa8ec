import { TribunalError } from "./error.ts";

const KB = 1024;
const MB = 1024 * KB;
const GB = 1024 * MB;

/** Past any of these Tribunal refuses. It never trims silently. */
export const limits = {
  briefBytes: 512 * KB,
  casesBytes: 64 * MB,
  /** Of the files in a review's prompt for a chat window. */
  chatCharacters: 60_000,
  configBytes: 1 * MB,
  diffBytes: 5 * MB,
  outputBytes: 16 * MB,
  questions: 10,
  patchBytes: 32 * MB,
  rulesBytes: 64 * KB,
  seats: 8,
  snapshotFiles: 200_000,
  snapshotBytes: 4 * GB,
  fileBytes: 10 * MB,
} as const;

export function formatBytes(bytes: number): string {
  const [size, unit] = bytes >= GB ? [GB, "GB"] : bytes >= MB ? [MB, "MB"] : [KB, "KB"];
  return `${Number((bytes / size).toFixed(1))} ${unit}`;
}

export function tooLarge(what: string, limit: number, next: string): TribunalError {
  return new TribunalError("limit", `${what} is over the limit of ${formatBytes(limit)}.`, next);
}
