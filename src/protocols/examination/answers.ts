import { z } from "zod";
import { Citations, listOver, Words } from "../../hearing/answer-schema.ts";
import { Check } from "../../ledger/check.ts";
import { Basis, Ground } from "../../ledger/claim.ts";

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

export function secondLookAnswer(ids: readonly string[], ofChange: boolean) {
  const move = ofChange ? z.enum(["keep", "withdraw", "old"]) : z.enum(["keep", "withdraw"]);
  const reason = z.string().default("");
  return z.object({
    items: listOver(ids, (id) =>
      z.object({ id, move, reason, citations: Citations, check: OptionalCheck }),
    ),
  });
}

export function clerkAnswer(claims: readonly string[], positions: readonly string[]) {
  return z.object({
    same: listOver(claims, (id) => z.array(id)),
    conflicts: listOver(claims, (id) => z.array(id)),
    unsupported: listOver(claims, (id) => id),
    samePositions: listOver(positions, (id) => z.array(id)).default([]),
  });
}

const responseFields = {
  move: z.enum(["attack", "concede"]),
  reason: Words,
  citations: Citations,
  prediction: OptionalText,
  unfair: OptionalText,
  check: OptionalCheck,
};

const GroundAnswer = Ground.nullable().default(null);

type Response = z.infer<z.ZodObject<typeof responseFields>> & {
  id: string;
  ground?: Ground | null;
};

/** With `ofChange`, an attack names its ground. */
export function movesAnswer(others: readonly string[], own: readonly string[], ofChange: boolean) {
  const response = (id: z.ZodType<string>): z.ZodType<Response> => {
    const plain = z.object({ id, ...responseFields });
    return ofChange ? plain.extend({ ground: GroundAnswer }) : plain;
  };
  return z.object({
    responses: listOver(others, response),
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
