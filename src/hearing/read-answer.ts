import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { messageOf } from "../system/error.ts";
import { answerSchema } from "./answer-schema.ts";
import type { Question } from "./question.ts";
import { type Found, findObjects } from "./reply/find-objects.ts";
import { mendSyntax } from "./reply/mend-syntax.ts";
import { mendValues } from "./reply/mend-values.ts";
import { repeatedKey } from "./reply/repeated-key.ts";

export type Reading<Answer> =
  | { kind: "answer"; answer: Answer; mended?: string[] }
  | { kind: "empty" | "truncated" | "malformed"; message: string };

/** A reply with more different tries than this has no clear answer. */
const MOST_TRIES = 8;

/**
 * Reads the last object of a reply as the answer, and mends slips that have only one meaning.
 * If that object is cut off or unfit, so is the reply: an earlier one never stands in.
 */
export function readAnswer<Answer>(text: string, question: Question<Answer>): Reading<Answer> {
  if (text.trim() === "") return { kind: "empty", message: "The reply was empty." };

  const objects = findObjects(text, fieldsOf(question));
  const last = objects.at(-1);
  const tries = objects.filter(({ isTry }) => isTry);
  const prose = tries.length === 0 ? question.fromProse?.(text) : undefined;
  if (prose !== undefined) return { kind: "answer", answer: prose };
  if (!last) return malformed(`The reply has no JSON. It begins: ${text.trim().slice(0, 200)}`);

  const reading = readObject(last, question);
  if (reading.kind !== "answer") return reading;

  // Of two good answers, the last could be the model's final word or an example after it.
  const others = new Map(tries.map((one) => [one.text, one]));
  others.delete(last.text);
  const disagrees = (other: Found) => {
    const earlier = readObject(other, question);
    return earlier.kind === "answer" && !isDeepStrictEqual(earlier.answer, reading.answer);
  };
  const isUnclear = others.size >= MOST_TRIES || [...others.values()].some(disagrees);
  return isUnclear
    ? malformed("The reply holds answers that differ. Only one may be given.")
    : reading;
}

/** Whether a text is a try at the answer, and so no error message, whatever words it holds. */
export const triesToAnswer = (text: string, question: Question) =>
  findObjects(text, fieldsOf(question)).some(({ isTry }) => isTry);

const fieldsOf = ({ schema }: Question) => Object.keys(answerSchema(schema).properties ?? {});

function readObject<Answer>({ text, state }: Found, question: Question<Answer>): Reading<Answer> {
  if (state === "cut") {
    return { kind: "truncated", message: "The reply was cut off before its JSON ended." };
  }
  if (state === "broken")
    return malformed(`The reply's JSON is not valid after: ${text.slice(-80)}`);

  const twice = repeatedKey(text);
  if (twice !== undefined) return malformed(`The reply gives "${twice}" twice in one object.`);

  let value: unknown;
  const mended: string[] = [];
  try {
    value = JSON.parse(text);
  } catch (error) {
    value = mendSyntax(text);
    if (value === undefined) return malformed(`The reply's JSON is not valid: ${messageOf(error)}`);
    mended.push("the JSON syntax");
  }

  const issues = question.schema.safeParse(value).error?.issues ?? [];
  mended.push(...new Set(issues.slice(0, 5).map(placeOf)));
  const reading = readValue(
    issues.length > 0 ? mendValues(value, question.schema) : value,
    question,
  );
  return reading.kind === "answer" && mended.length > 0 ? { ...reading, mended } : reading;
}

/** Holds a value against the step's schema and its further rule. */
export function readValue<Answer>(value: unknown, question: Question<Answer>): Reading<Answer> {
  const { data, error } = question.schema.safeParse(value);
  if (error) {
    const issues = error.issues.slice(0, 5).map((issue) => `${placeOf(issue)}: ${issue.message}`);
    return malformed(`The answer does not fit the schema. ${issues.join("; ")}.`);
  }
  const fault = question.fault?.(data);
  return fault ? malformed(fault) : { kind: "answer", answer: data };
}

const placeOf = ({ path }: z.core.$ZodIssue) => z.core.toDotPath(path) || "the answer";

const malformed = (message: string) => ({ kind: "malformed", message }) as const;
