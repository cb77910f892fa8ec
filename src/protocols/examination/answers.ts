import { z } from "zod";
import { Citations, listOver, Words } from "../../hearing/answer-schema.ts";
import { Check } from "../../ledger/check.ts";
import { Basis } from "../../ledger/claim.ts";

const Confidence = z.number().min(0).max(1);
const OptionalCheck = Check.nullable().default(null);
const OptionalText = z.string().nullable().default(null);

export const ClaimAnswer = z.object({
  claim: Words,
  basis: Basis,
  citations: Citations,
  confidence: Confidence,
  falsifier: z.string(),
  decisive: z.boolean(),
  check: OptionalCheck,
});

export type ClaimAnswer = z.infer<typeof ClaimAnswer>;

export function clerkAnswer(claims: readonly string[], positions: readonly string[]) {
  return z.object({
    same: listOver(claims, (id) => z.array(id)),
    conflicts: listOver(claims, (id) => z.array(id)),
    unsupported: listOver(claims, (id) => id),
    samePositions: listOver(positions, (id) => z.array(id)).default([]),
  });
}

export function movesAnswer(others: readonly string[], own: readonly string[]) {
  return z.object({
    responses: listOver(others, (id) =>
      z.object({
        id,
        move: z.enum(["attack", "concede"]),
        reason: Words,
        citations: Citations,
        prediction: OptionalText,
        unfair: OptionalText,
        check: OptionalCheck,
      }),
    ),
    revisions: listOver(own, (id) =>
      z.object({
        id,
        move: z.enum(["keep", "withdraw"]),
        confidence: Confidence,
        reason: z.string(),
        citations: Citations,
      }),
    ),
  });
}

export type MovesAnswer = z.infer<ReturnType<typeof movesAnswer>>;

export function wagerAnswer(ids: readonly string[]) {
  return z.object({
    wagers: listOver(ids, (id) => z.object({ id, prediction: OptionalText, unfair: OptionalText })),
  });
}
