import { z } from "zod";
import type { Brief } from "../../brief/brief.ts";
import { optionMeant } from "../../brief/options.ts";
import { withoutEmphasis } from "../../brief/prose.ts";
import { numberedQuestions } from "../../brief/questions.ts";
import { spellingOf, UNDECIDED } from "../../ledger/positions.ts";
import { TribunalError } from "../../system/error.ts";
import { limits } from "../../system/limits.ts";

export const Subquestion = z.object({
  id: z.string(),
  question: z.string(),
  options: z.array(z.string()),
});

export type Subquestion = z.infer<typeof Subquestion>;

/** One thing that a panel takes a position on: the brief's question, or one of several. */
export interface Matter {
  /** Only among several. */
  id?: string;
  options: readonly string[];
  /** Whether a seat must choose among the options. */
  isClosed: boolean;
}

export function subquestionsOf({ question }: Brief): Subquestion[] {
  const found = numberedQuestions(question);
  if (found.length <= limits.questions) return found;
  const problem = `The brief asks ${found.length} questions, and a panel takes ${limits.questions}.`;
  throw new TribunalError("limit", problem, "Share them out over several briefs.");
}

/** The brief's own options may suit only some of several questions, so they close none. */
export function mattersOf(brief: Brief, questions: readonly Subquestion[] = []): Matter[] {
  const { options, openOptions } = brief;
  if (questions.length === 0) return [{ options, isClosed: options.length > 0 && !openOptions }];
  return questions.map(({ id, options: own }) => ({
    id,
    options: own.length > 0 ? own : options,
    isClosed: false,
  }));
}

/** The option that a position names, as the brief spells it. */
export function optionFor(
  { options }: Pick<Matter, "options">,
  position: string,
): string | undefined {
  const spelling = spellingOf(position);
  const exact = [...options, UNDECIDED].find((option) => spellingOf(option) === spelling);
  return exact ?? optionMeant(options, position);
}

const LIMIT = "(?:max(?:imum)?\\.?(?: of)?|at most|up to|no more than)";
/** It must tell seats so. "We settle up to 500 claims a day" is a fact of the matter. */
const CAP = new RegExp(
  `(?:^[^\\p{L}\\n]{0,8}|[.:;,(] ?|\\b(?:give|make|list|state|return|use|with) )(?:${LIMIT} (\\d+) claims|max(?:imum)? claims ?[:=] ?(\\d+)|(\\d+) claims (?:max(?:imum)?|at most))\\b(?! (?:an?|per|each|every) (?!seat|model|as\\b))`,
  "imu",
);

/** The limit on claims that a brief states in words, as in "Max 8 claims". */
export function claimCapOf(brief: Brief): number | undefined {
  const texts = [brief.requiredOutput, ...brief.constraints, brief.question, brief.context];
  const [, ...numbers] = CAP.exec(withoutEmphasis(texts.join("\n"))) ?? [];
  return Number(numbers.find(Boolean)) || undefined;
}
