import { dirname, resolve } from "node:path";
import { distance } from "fastest-levenshtein";
import { z } from "zod";
import { freezeBrief } from "../brief/brief.ts";
import { listProjectFiles } from "../evidence/project-files.ts";
import { Check } from "../ledger/check.ts";
import { spellingOf, UNDECIDED } from "../ledger/positions.ts";
import { messageOf, TribunalError } from "../system/error.ts";
import { limits } from "../system/limits.ts";
import { inspect, pathWithin, realPath } from "../system/paths.ts";
import { readTextFile } from "../system/text-file.ts";
import { type KnownChange, pinCommits } from "./reviews/change-case.ts";

/** A number with a point is refused: once read, `1.0` cannot be told from `1`. */
const Word = z.preprocess(
  (value) => (Number.isSafeInteger(value) || typeof value === "boolean" ? String(value) : value),
  z.string("text in quotes").trim().min(1, "text that is not empty"),
);

const optional = <Schema extends z.ZodType>(schema: Schema) =>
  z.preprocess((value) => value ?? undefined, schema.optional());

const Recorded = z.object(
  { family: Word, position: Word.nullable() },
  'an object with "family" and "position"',
);

const Line = z.object({
  id: Word,
  question: Word,
  context: optional(z.string("text in quotes")),
  options: optional(z.array(Word, "a list of positions")),
  truth: Word,
  project: optional(Word),
  recorded: optional(z.record(z.string(), Recorded, "an object of answers by model")),
  check: optional(
    z.object(
      { language: z.enum(Check.shape.language.options, "sh, node or python"), script: Word },
      'an object with "language" and "script"',
    ),
  ),
});

const ChangeLine = z.object({
  id: Word,
  project: Word,
  base: Word,
  head: Word,
  fix: optional(Word),
});

/** A question with a known answer. Its `project` is an absolute path. */
export type KnownCase = z.infer<typeof Line> & { line: number };

export type AnyCase = KnownCase | KnownChange;

export const isChange = (known: object): known is KnownChange => "head" in known;
export const isQuestion = (known: AnyCase): known is KnownCase => !isChange(known);

export const isSamePosition = (a: string, b: string) => spellingOf(a) === spellingOf(b);

/** Reads every case, or refuses the first bad line by its number. `-` is stdin. */
export async function readCases(file: string, signal?: AbortSignal): Promise<AnyCase[]> {
  const text = await readTextFile(file, "The cases file", limits.casesBytes, signal);
  const cases = new Map<string, AnyCase>();
  const projects = new Set<string>();

  for (const [index, json] of text.split("\n").entries()) {
    if (!json.trim()) continue;
    const line = index + 1;
    try {
      const known: AnyCase = { ...parseLine(json), line };
      const twin = cases.get(known.id);
      if (twin) throw bad(`Line ${twin.line} has the id "${known.id}" too.`, "Change one of them.");
      const [first = known] = cases.values();
      if (isChange(first) !== isChange(known)) {
        throw bad("Questions and changes are scored apart.", "Put them in two files.");
      }
      if (isQuestion(known)) checkAnswerable(known);
      known.project &&= resolve(dirname(file), known.project);
      if (known.project && !projects.has(known.project)) {
        await checkProject(known.project, isQuestion(known) ? file : undefined);
        projects.add(known.project);
      }
      cases.set(known.id, isChange(known) ? await pinCommits(known) : known);
    } catch (error) {
      throw error instanceof TribunalError ? onLine(line, error) : error;
    }
  }
  if (cases.size === 0) throw bad(`The cases file ${file} has no cases.`, SHAPE);
  return [...cases.values()];
}

export function onLine(line: number, { code, message, next }: TribunalError): TribunalError {
  return new TribunalError(code, `The case on line ${line} cannot be used. ${message}`, next);
}

const SHAPE =
  'Write one case on each line, as in {"id": "a", "question": "…", "truth": "…"}. ' +
  'A change has "id", "project", "base" and "head", and "fix" if it had a defect.';

const bad = (problem: string, next: string) => new TribunalError("input", problem, next);

function parseLine(json: string) {
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch (error) {
    throw bad(`It is not one whole JSON object: ${messageOf(error)}.`, SHAPE);
  }
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw bad("It is not a JSON object.", SHAPE);
  }
  const keys = Object.keys(value);
  const namesCommits = keys.includes("head") || keys.includes("base");
  const schema = namesCommits && !keys.includes("question") ? ChangeLine : Line;
  refuseSlips(keys, Object.keys(schema.shape));

  const { data, error } = schema.safeParse(value, { reportInput: true });
  if (data) return data;
  const [issue] = error.issues;
  const key = issue?.path.join(".");
  if (issue?.input === undefined) throw bad(`It has no "${key}".`, SHAPE);
  throw bad(`Its "${key}" is of the wrong kind.`, `Make it ${issue.message}.`);
}

/** Data sets carry keys of their own. But a mistyped `fix` would spoil a case in silence. */
function refuseSlips(keys: readonly string[], wanted: readonly string[]): void {
  for (const key of keys.filter((key) => !wanted.includes(key))) {
    const meant = wanted
      .filter((known) => !keys.includes(known))
      .find((known) => distance(key.trim().toLowerCase(), known) <= Math.floor(known.length / 3));
    if (meant) throw bad(`It has the unknown key "${key}".`, `Did you mean "${meant}"?`);
  }
}

function checkAnswerable({ question, context, options = [], truth }: KnownCase): void {
  freezeBrief({ question, context, options });
  if (isSamePosition(truth, UNDECIDED)) {
    throw bad(`Its truth is "${truth}", which abstains and never wins.`, "Word it otherwise.");
  }
  if (options.length > 0 && !options.some((option) => isSamePosition(option, truth))) {
    throw bad(`Its truth, "${truth}", is none of its options.`, "Add it to them.");
  }
}

/** `file` must stay out of sight. A change is read from its commits, and never from the disk. */
async function checkProject(project: string, file?: string): Promise<void> {
  const root = realPath(project);
  if (!root || !inspect(root)?.isDirectory()) {
    throw bad(`Its project ${project} is not a folder.`, "Give the path from the cases file.");
  }
  const answers = file && pathWithin(root, realPath(file) ?? file);
  if (answers && (await listProjectFiles(root)).includes(answers)) {
    throw bad(
      "Its project holds the cases file, so the seats could read the answers.",
      "Move the file out of the project, or have git ignore it.",
    );
  }
}
