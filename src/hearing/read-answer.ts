import { z } from "zod";
import type { Question } from "./question.ts";

export type Reading<Answer> =
  | { kind: "answer"; answer: Answer }
  | { kind: "empty" | "truncated" | "malformed"; message: string };

const FENCED = /^[ \t]*```\w*[ \t]*\r?\n(\s*\{[\s\S]*?)^[ \t]*```[ \t]*\r?$/gm;

/** Finds the one answer in a seat's text. Prose and fences are fine; nothing is ever repaired. */
export function readAnswer<Answer>(text: string, question: Question<Answer>): Reading<Answer> {
  if (text.trim() === "") return { kind: "empty", message: "The answer was empty." };

  const { objects, isCut } = findObjects(text);
  const answersIn = (spans: string[]) =>
    spans.map((json) => readJson(json, question)).filter(({ kind }) => kind === "answer");
  const bare = answersIn(objects);
  // Prose may open a brace that it never closes. A whole fenced block is an answer all the same.
  const fenced = bare.length === 0;
  const answers = fenced
    ? answersIn([...text.matchAll(FENCED)].map(([, json = ""]) => json))
    : bare;
  const [answer] = answers;

  if (answers.length > 1) return malformed(`The text holds ${answers.length} answers, not one.`);
  if (answer && (fenced || !isCut)) return answer;
  const prose = answer ? undefined : question.fromProse?.(text);
  if (prose !== undefined) return { kind: "answer", answer: prose };
  if (isCut) return { kind: "truncated", message: "The answer was cut off before its JSON ended." };

  const longest = objects.toSorted((a, b) => b.length - a.length)[0];
  if (longest) return readJson(longest, question);
  return malformed(`The answer holds no JSON object. It begins: ${text.trim().slice(0, 200)}`);
}

/** Holds a value against the step's schema and its further rule. */
export function readValue<Answer>(value: unknown, question: Question<Answer>): Reading<Answer> {
  const { data, error } = question.schema.safeParse(value);
  if (error) {
    const issues = error.issues
      .slice(0, 5)
      .map(({ path, message }) => `${z.core.toDotPath(path) || "the answer"}: ${message}`);
    return malformed(`The answer does not fit the schema. ${issues.join("; ")}.`);
  }
  const fault = question.fault?.(data);
  return fault ? malformed(fault) : { kind: "answer", answer: data };
}

function readJson<Answer>(json: string, question: Question<Answer>): Reading<Answer> {
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch (error) {
    return malformed(`The answer is not valid JSON (${String(error)}).`);
  }
  return readValue(value, question);
}

const malformed = (message: string) => ({ kind: "malformed", message }) as const;

/** The outermost `{"…": …}` spans, and whether the text ends inside one. */
function findObjects(text: string): { objects: string[]; isCut: boolean } {
  const objects: string[] = [];
  const opening = /\{\s*"/g;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const end = endOfObject(text, match.index);
    if (end === undefined) return { objects, isCut: true };
    objects.push(text.slice(match.index, end));
    opening.lastIndex = end;
  }
  return { objects, isCut: false };
}

function endOfObject(text: string, start: number): number | undefined {
  let depth = 0;
  let inString = false;
  for (let index = start; index < text.length; index++) {
    const character = text[index];
    if (inString && character === "\\") index++;
    else if (character === '"') inString = !inString;
    else if (!inString && character === "{") depth++;
    else if (!inString && character === "}" && --depth === 0) return index + 1;
  }
  return undefined;
}
