#!/usr/bin/env node
import { exitStatus } from "./exit-status.ts";
import { buildProgram } from "./program.ts";

let lostOutput: string | undefined;
process.stderr.on("error", () => {});
process.stdout.on("error", ({ code }: NodeJS.ErrnoException) => {
  // A reader such as `head` may leave before the output ends.
  if (code !== "EPIPE" && code !== "ERR_STREAM_DESTROYED") lostOutput ??= code;
});
process.on("exit", () => {
  if (!lostOutput) return;
  const why = lostOutput === "ENOSPC" ? "the disk is full" : lostOutput;
  const next = "Send it elsewhere. `tribunal show` prints a finished run again, with no call.";
  process.stderr.write(`The output could not be written: ${why}.\n${next}\n`);
  process.exitCode = exitStatus.usage;
});

try {
  await buildProgram().parseAsync();
} catch (error) {
  const wasAskedFor = error instanceof Error && "exitCode" in error && error.exitCode === 0;
  if (!wasAskedFor) (await import("./fail.ts")).fail(error);
}
