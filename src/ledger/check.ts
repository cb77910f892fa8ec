import { z } from "zod";

/** A short script, and the last line that its author predicts it will print. */
export const Check = z.object({
  language: z.enum(["sh", "node", "python"]),
  script: z.string().min(1),
  expect: z.string(),
});

export type Check = z.infer<typeof Check>;

export const CheckRun = z.object({
  ending: z
    .enum(["completed", "crashed", "timeout", "overflowed"])
    .describe("Only `completed`, which is exit 0, can settle anything."),
  exitCode: z.number().int().nullable(),
  lastLine: z.string().describe("The last non-empty line of stdout, trimmed."),
  stdout: z.string().describe("The end of stdout."),
  stderr: z.string().describe("The end of stderr."),
  sandboxed: z.boolean(),
});

export type CheckRun = z.infer<typeof CheckRun>;
