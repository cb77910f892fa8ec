import { z } from "zod";
import { TribunalError } from "../system/error.ts";
import { limits, tooLarge } from "../system/limits.ts";

export const Criterion = z.object({
  name: z.string(),
  weight: z.number().optional(),
  description: z.string().optional(),
});

export type Criterion = z.infer<typeof Criterion>;

/** The question, criteria, constraints and context of a run. */
export const Brief = z.object({
  title: z.string().optional(),
  question: z.string(),
  decision: z.string().optional(),
  context: z.string().optional(),
  evidence: z.string().optional(),
  artifacts: z.string().optional(),
  options: z.array(z.string()),
  openOptions: z.boolean().optional().describe("A seat may propose one that is not listed."),
  criteria: z.array(Criterion),
  constraints: z.array(z.string()),
  tieRule: z.string().optional(),
  useCase: z.string().optional(),
  requiredOutput: z.string().optional(),
  language: z.string().optional().describe("What seats write in."),
});

export type Brief = z.infer<typeof Brief>;
export type BriefInput = Partial<Brief>;

const replaceable = [
  "title",
  "decision",
  "evidence",
  "artifacts",
  "tieRule",
  "useCase",
  "requiredOutput",
  "language",
] as const;

/**
 * Merges the parts of a brief, such as a file and then flags. A later part wins, except that
 * context and constraints add up, and a question that is replaced becomes context.
 */
export function freezeBrief(...parts: BriefInput[]): Brief {
  const texts = (field: "question" | "context" | (typeof replaceable)[number]) =>
    parts.map((part) => tidy(part[field] ?? "")).filter(Boolean);

  const question = texts("question").at(-1) ?? texts("decision").at(-1);
  if (!question) {
    const next = 'Give one in quotes, or under a "Question" heading in the brief.';
    throw new TribunalError("input", "The brief has no question.", next);
  }

  const { options = [], openOptions } = parts.findLast((part) => part.options?.length) ?? {};
  const brief: Brief = {
    question,
    options: options.map(oneLine),
    ...(openOptions && { openOptions }),
    criteria: (parts.findLast((part) => part.criteria?.length)?.criteria ?? []).map(tidyCriterion),
    constraints: [...new Set(parts.flatMap((part) => part.constraints ?? []).map(oneLine))].filter(
      Boolean,
    ),
  };
  for (const field of replaceable) {
    const text = texts(field).at(-1);
    if (text) brief[field] = text;
  }
  const context = [...texts("question").filter((text) => text !== question), ...texts("context")];
  if (context.length > 0) brief.context = context.join("\n\n");

  checkBrief(brief);
  return brief;
}

function checkBrief(brief: Brief): void {
  if (sizeOf(brief) > limits.briefBytes) {
    const next = "Shorten it, and name long material with --file so that seats read it.";
    throw tooLarge("The brief with its context", limits.briefBytes, next);
  }
  if (brief.options.length === 1) {
    const problem = `The brief has only one option, "${brief.options[0]}".`;
    throw new TribunalError("input", problem, "Give two or more, or none for a yes or a no.");
  }
  checkNames("option", brief.options);
  checkNames(
    "criterion",
    brief.criteria.map(({ name }) => name),
  );
  for (const { name, weight = 0 } of brief.criteria) {
    if (Number.isFinite(weight) && weight >= 0) continue;
    const problem = `The criterion "${name}" has the weight ${weight}.`;
    throw new TribunalError("input", problem, "Give it a number that is not negative.");
  }
}

function checkNames(what: string, names: string[]): void {
  const seen = new Set<string>();
  for (const name of names) {
    if (!name) {
      throw new TribunalError("input", `The brief has an empty ${what}.`, "Word it or remove it.");
    }
    if (seen.has(name.toLowerCase())) {
      const problem = `The brief gives the ${what} "${name}" twice.`;
      throw new TribunalError("input", problem, "Remove one, or word them apart.");
    }
    seen.add(name.toLowerCase());
  }
}

function sizeOf(value: string | number | object): number {
  if (typeof value !== "object") return Buffer.byteLength(String(value));
  return Object.values(value).reduce((sum, item) => sum + sizeOf(item), 0);
}

function tidyCriterion({ name, weight, description }: Criterion): Criterion {
  return {
    name: oneLine(name),
    ...(weight !== undefined && { weight }),
    ...(description?.trim() && { description: oneLine(description) }),
  };
}

/** Drops blank lines at both ends. The first line keeps its indentation, as it may be code. */
export function tidy(text: string): string {
  const lines = text.replace(/\r\n?/g, "\n").trimEnd().split("\n");
  return lines.slice(lines.findIndex((line) => line.trim())).join("\n");
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}
