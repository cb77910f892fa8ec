#!/usr/bin/env node
import { buildProgram } from "./program.ts";

// A reader such as `head` may leave before the output ends.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

try {
  await buildProgram().parseAsync();
} catch (error) {
  const wasAskedFor = error instanceof Error && "exitCode" in error && error.exitCode === 0;
  if (!wasAskedFor) (await import("./fail.ts")).fail(error);
}
