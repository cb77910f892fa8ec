import { z } from "zod";

/** A short script, and the last line that its author predicts for each answer. */
export const Check = z.object({
  language: z.enum(["sh", "node", "python"]),
  script: z.string().min(1),
  expect: z.string().describe("The last line, if the claim is true."),
  otherwise: z.string().nullable().default(null).describe("The last line, if it is false."),
});

export type Check = z.infer<typeof Check>;

export type Script = Pick<Check, "language" | "script">;

/** One run of a script. */
export const CheckRun = z.object({
  ending: z
    .enum(["completed", "crashed", "timeout", "overflowed"])
    .describe("Only `completed`, which is exit 0, can settle anything."),
  limit: z.string().optional().describe('The limit that stopped it, as in "2 GB of memory".'),
  exitCode: z.number().int().nullable(),
  lastLine: z.string().describe("The last non-empty line of stdout, without colour or space."),
  stdout: z.string().describe("The start and the end of stdout."),
  stderr: z.string().describe("The start and the end of stderr."),
  sandboxed: z.boolean(),
});

export type CheckRun = z.infer<typeof CheckRun>;

const Flaw = z.discriminatedUnion("kind", [
  z
    .object({ kind: z.literal("flaky"), runs: z.array(CheckRun) })
    .describe("Two runs on the same files, which differ."),
  z
    .object({ kind: z.literal("not-about-project") })
    .describe("It printed the same line in a folder with none of the project's files."),
]);

/** All that was learnt by running a script. The fields of a run are those of its first. */
export const Trial = CheckRun.extend({
  base: CheckRun.optional().describe("In a review: its run before the change."),
  flaw: Flaw.optional().describe("Why its line shows nothing."),
});

export type Trial = z.infer<typeof Trial>;

// biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes start with one.
const COLOUR = /\x1b\[[0-?]*[ -/]*[@-~]/g;

/** A line as it is compared, whether it was printed or predicted. */
export const plainLine = (line: string) => line.replace(COLOUR, "").trim();

/** Why a trial shows nothing whatever lines were named, as in "It passed the limit of 60 s". */
export function troubleWith({ flaw, ...run }: Trial): string | undefined {
  if (flaw?.kind === "not-about-project") {
    return "It prints the same without the project's files, so it does not test the project";
  }
  if (flaw) return `It is flaky: it ${flaw.runs.map(whatItDid).join(", and then ")}`;
  return run.ending === "completed" ? undefined : `It ${whatItDid(run)}`;
}

/** As in "printed 42" or "crashed with exit status 1". */
export function whatItDid({ ending, limit, exitCode, lastLine }: CheckRun): string {
  if (ending === "completed") return `printed ${lastLine || "nothing"}`;
  if (ending === "crashed") return exitCode ? `crashed with exit status ${exitCode}` : "crashed";
  return limit ? `passed the limit of ${limit}` : "passed a limit";
}

/** One replacement of a fix. `find` must match once in its file. */
export const Edit = z.object({
  path: z.string(),
  find: z.string().describe("Empty, to make a new file."),
  replace: z.string(),
});

export type Edit = z.infer<typeof Edit>;

/** A fix, as it fared on a throwaway copy. */
export const FixTrial = z.discriminatedUnion("applies", [
  z.object({ applies: z.literal(false), why: z.string() }),
  z.object({ applies: z.literal(true), patch: z.string(), run: Trial.optional() }),
]);

export type FixTrial = z.infer<typeof FixTrial>;

/** A `--check` of the user's, and how it went. */
export const OwnCheckResult = z.object({
  name: z.string(),
  command: z.string(),
  passed: z.boolean(),
  result: z.string().describe('As in "exit status 1".'),
});

export type OwnCheckResult = z.infer<typeof OwnCheckResult>;
