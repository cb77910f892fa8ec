import { z } from "zod";
import {
  Citations,
  listOfEach,
  listOver,
  Words,
  WordsOrNone,
} from "../../hearing/answer-schema.ts";
import { ClaimFate, type Objection, Reply } from "./verdict.ts";

const ClaimAnswer = z.object({ claim: Words, citations: Citations });

export const ClaimsAnswer = z.object({ claims: z.array(ClaimAnswer).min(1) });
export const DraftAnswer = z.object({ answer: Words, ...ClaimsAnswer.shape });

export function critiqueAnswer(claims: readonly string[]) {
  return z.object({
    objections: z.array(
      z.object({
        against: listOver(claims, (id) => id),
        objection: Words,
        material: z.boolean(),
        settledBy: WordsOrNone,
      }),
    ),
    assessment: WordsOrNone,
  });
}

export function defenceAnswer(objections: readonly string[], claims: readonly string[]) {
  const backing = { reason: Words, citations: Citations };
  return z.object({
    responses: listOver(objections, (id) => z.object({ id, move: Reply, ...backing })),
    answer: Words,
    claims: listOfEach(claims, (id) =>
      z.object({ id, status: ClaimFate, rewording: WordsOrNone, ...backing }),
    ),
    newClaims: z.array(ClaimAnswer).default([]),
    mostUsefulChange: WordsOrNone,
    uncertain: z.array(Words).default([]),
    missingEvidence: WordsOrNone,
  });
}

export type ClaimAnswer = z.infer<typeof ClaimAnswer>;
export type CritiqueAnswer = z.infer<ReturnType<typeof critiqueAnswer>>;
export type DefenceAnswer = z.infer<ReturnType<typeof defenceAnswer>>;

/** Refuses a defence that skips a material objection or loses a claim. */
export function defenceFault(
  { responses, claims }: DefenceAnswer,
  objections: readonly Objection[],
  live: readonly string[],
): string | undefined {
  const given = [...responses, ...claims].map(({ id }) => id);
  const material = objections.filter(({ material }) => material).map(({ id }) => id);
  const wordless = claims.filter(({ status, rewording }) => status === "revised" && !rewording);
  const faults: [ids: readonly string[], fault: string][] = [
    [material.filter((id) => !given.includes(id)), "These material objections have no response"],
    [live.filter((id) => !given.includes(id)), "These claims are missing from `claims`"],
    [given.filter((id, index) => given.indexOf(id) < index), "These ids come more than once"],
    [wordless.map(({ id }) => id), "These claims are revised, but have no `rewording`"],
  ];
  const found = faults.filter(([ids]) => ids.length > 0);
  return found.map(([ids, fault]) => `${fault}: ${ids.join(", ")}.`).join(" ") || undefined;
}
