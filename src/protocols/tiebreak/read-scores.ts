import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { type ParseError, parse } from "jsonc-parser";
import { z } from "zod";
import { readPatchFile } from "../../evidence/change/patch.ts";
import { readChange } from "../../evidence/change/read-change.ts";
import { TribunalError } from "../../system/error.ts";
import { limits } from "../../system/limits.ts";
import { withoutPasteMarks } from "../../system/pasted.ts";
import { readTextFile } from "../../system/text-file.ts";
import type { Candidate } from "./standings.ts";

/** How competing implementations did. */
export interface Scores {
  task?: string;
  results: Record<string, { pass: boolean; score?: number | null }>;
  /** The path of each one's diff. Only those that are debated need one. */
  patches?: Record<string, string>;
}

export interface Contest {
  task?: string;
  standings: Candidate[];
  /** Where each patch is, by name. */
  patches: Map<string, string>;
}

// Shell scripts write these files, and quote what they write.
const Pass = z.union([z.boolean(), z.stringbool()], "true or false");
const Score = z.union([z.number(), z.string().regex(/^-?\d+(\.\d+)?$/, "a number")], "a number");

const Result = z
  .object({ pass: Pass, score: Score.nullish() }, 'an object with "pass" and "score"')
  .refine(({ pass, score }) => !pass || (score ?? null) !== null, {
    path: ["score"],
    message: "a number",
  });

const ScoresFile = z.object(
  {
    task: z.string("text").nullish(),
    results: z
      .record(z.string(), Result, "a map from names to results")
      .refine((results) => Object.keys(results).length > 0, "at least one result"),
    patches: z.record(z.string(), z.string("a path"), "a map from names to paths").nullish(),
  },
  "a JSON object",
);

const SHAPE =
  'Write it as {"task": "…", "results": {"NAME": {"pass": true, "score": 90}}, "patches": {"NAME": "PATH"}}.';

/** Reads scores from a JSON file, from stdin for `-`, or as data. */
export async function readScores(given: string | Scores): Promise<Contest> {
  const isFile = typeof given === "string";
  const where = isFile && given !== "-" ? given : "the scores";
  const { data, error } = ScoresFile.safeParse(isFile ? await readJson(given, where) : given);
  if (error) {
    const [{ path = [], message = "" } = {}] = error.issues;
    const problem = `In ${where}, ${z.core.toDotPath(path) || "the whole"} must be ${message}.`;
    throw new TribunalError("input", problem, SHAPE);
  }

  const locate = (path: string) => {
    const beside = resolve(isFile ? dirname(given) : ".", path);
    return existsSync(beside) || !existsSync(path) ? beside : resolve(path);
  };
  return {
    task: data.task ?? undefined,
    standings: Object.entries(data.results).map(([name, { pass, score = null }]) => ({
      name,
      pass,
      score: score === null ? null : Number(score),
    })),
    patches: new Map(Object.entries(data.patches ?? {}).map(([name, at]) => [name, locate(at)])),
  };
}

async function readJson(file: string, where: string): Promise<unknown> {
  const text = withoutPasteMarks(await readTextFile(file, "The scores file", limits.configBytes));
  // A script that writes its results in a loop leaves a comma after the last.
  const errors: ParseError[] = [];
  const value = parse(text, errors, { allowTrailingComma: true });
  if (!errors[0]) return value;

  const line = text.slice(0, errors[0].offset).split("\n").length;
  const cause = text.trim() ? `line ${line} is not valid` : "it is empty";
  throw new TribunalError("input", `Tribunal cannot read ${where} as JSON: ${cause}.`, SHAPE);
}

/** A contender's patch, and the diff that it makes. It is tried here, where its name is known. */
export async function readPatch({ patches }: Contest, name: string, project: string) {
  const path = patches.get(name);
  if (path === undefined) {
    const problem = `The best scores are too close to call, and ${name} has no patch to debate.`;
    const next = 'Give the path of its diff under "patches", or lower --margin.';
    throw new TribunalError("input", problem, next);
  }
  const patch = await readPatchFile(path, `The patch of ${name} at`);
  try {
    return { patch, diff: (await readChange(project, { kind: "patch", ...patch })).diff };
  } catch (cause) {
    if (!(cause instanceof TribunalError)) throw cause;
    throw new TribunalError(cause.code, `${name}: ${cause.message}`, cause.next, { cause });
  }
}
