import { z } from "zod";
import type { Brief } from "../../brief/brief.ts";
import { Citations, listOver, oneOf, Words, WordsOrNone } from "../../hearing/answer-schema.ts";

const criterionOf = ({ criteria }: Brief) => oneOf(criteria.map(({ name }) => name));

const reasonAnswer = (brief: Brief) =>
  z.object({ criterion: criterionOf(brief), claim: Words, citations: Citations });

export type ReasonAnswer = z.infer<ReturnType<typeof reasonAnswer>>;

const caveats = { tradeOffs: z.array(Words), failureTest: Words, unresolvedFacts: z.array(Words) };

export function proposalAnswer(brief: Brief) {
  return z.object({ decision: Words, reasons: z.array(reasonAnswer(brief)).min(1), ...caveats });
}

export function revisionAnswer(brief: Brief, ownReasons: readonly string[]) {
  return z.object({
    bestCaseForOther: Words,
    weaknessOfOther: Words,
    weaknessOfOwn: Words,
    decision: Words,
    parts: z.array(Words).min(1),
    withdrawn: listOver(ownReasons, (id) => z.object({ id, reason: Words })),
    newReasons: z.array(reasonAnswer(brief)),
    ...caveats,
    nextStep: Words,
    changed: Words,
    couldCombine: WordsOrNone,
    disagreement: WordsOrNone,
  });
}

/** The findings come before the rank, so that a model works them out before it commits. */
export function rankingAnswer(brief: Brief, candidates: string[], parts: readonly string[]) {
  const backing = { evidence: Words, citations: Citations };
  const score = z.object({
    criterion: criterionOf(brief),
    ...backing,
    score: z.int().min(0).max(5),
  });
  const assessment = z.object({
    id: oneOf(candidates),
    scores: z.array(score).length(brief.criteria.length),
    violations: listOver(brief.constraints, (constraint) => z.object({ constraint, ...backing })),
  });
  return z.object({
    assessments: z.array(assessment).length(candidates.length),
    first: oneOf(candidates),
    objection: Words,
    sameDecision: z.boolean(),
    combinable: listOver(parts, (id) => id),
  });
}

export type RankingAnswer = z.infer<ReturnType<typeof rankingAnswer>>;

/** The schema fixes how many there are, so one that comes twice stands in the place of another. */
export function rankingFault({ assessments }: RankingAnswer): string | undefined {
  const hasDouble = (names: string[]) => new Set(names).size < names.length;
  if (hasDouble(assessments.map(({ id }) => id))) return "Assess each candidate exactly once.";
  const uneven = assessments.find(({ scores }) => hasDouble(scores.map((s) => s.criterion)));
  return uneven && `Score ${uneven.id} exactly once on each criterion.`;
}
