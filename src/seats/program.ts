import { randomUUID } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { formatBytes, limits } from "../system/limits.ts";
import { type Exit, type Launch, runProcess } from "../system/process.ts";
import { SEAT_MARKER } from "./environment.ts";
import { failure, failureFromWords, tooLarge } from "./failure-words.ts";
import type { SeatFailure } from "./seat.ts";

/** Gives the marker a value of this call's own, by which its stray processes are found. */
export function runSeatProgram(launch: Launch): Promise<Exit> {
  const id = randomUUID();
  const env = { ...launch.env, [SEAT_MARKER]: id };
  return runProcess({ ...launch, env, marker: `${SEAT_MARKER}=${id}` });
}

/** Lends one call a private folder for the files that a program needs. */
export async function withCallFolder<Result>(
  use: (folder: string) => Promise<Result>,
): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), "tribunal-call-"));
  try {
    return await use(folder);
  } finally {
    // Windows holds a folder for a moment after its last process has gone.
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

export function overflowed(program: string): SeatFailure {
  return {
    kind: "truncated",
    message: `${program} printed more than the limit of ${formatBytes(limits.outputBytes)}.`,
    next: "If it recurs, make the seat print less, or replace it.",
  };
}

/** A program ended badly, and only what it printed can say why. */
export function exitFailure(program: string, code: Exit["code"], output: string): SeatFailure {
  const ending = code === null ? "was ended by a signal or could not start" : `exited with ${code}`;
  const words = lastWords(output);
  const known = tooLarge(words) ?? failureFromWords(output);
  return known ?? failure("crashed", `${program} ${ending}. ${words}`);
}

/** The end of a program's output, without the frames of a stack trace. */
export function lastWords(output: string): string {
  const lines = output.split("\n").filter((line) => /\w/.test(line) && !/^\s+at /.test(line));
  return lines.slice(-4).join("\n").slice(-400);
}
