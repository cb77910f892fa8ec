import { z } from "zod";
import { verifyFound } from "../../evidence/citations/verify-found.ts";
import type { Hearing } from "../../hearing/hearing.ts";
import type { CheckedCitation } from "../../ledger/citation.ts";
import { splitPassages } from "./passages.ts";
import { Opinion, statedStance } from "./stated-stance.ts";

export const Review = z.object({ name: z.string(), text: z.string() });

export const Conflict = z.discriminatedUnion("over", [
  z.object({ over: z.literal("verdict") }),
  z.object({ over: z.literal("unclear") }).describe("A review has no plain verdict."),
  // Only in runs of format 1.
  z.object({ over: z.literal("lines"), path: z.string(), lines: z.string() }),
]);

export const ReviewStance = z.object({
  name: z.string(),
  stance: Opinion.nullable().describe("Null if it has no plain verdict label."),
  stated: z.boolean().describe("It has a plain verdict label."),
});

export type Review = z.infer<typeof Review>;
export type Conflict = z.infer<typeof Conflict>;

export interface ReadReview extends z.infer<typeof ReviewStance> {
  passages: { text: string; citations: CheckedCitation[] }[];
}

/** A review's points with their citations checked, and its verdict if that is plain. */
export async function readReview(
  { name, text }: Review,
  verify: Hearing["verify"],
): Promise<ReadReview> {
  const stance = statedStance(text) ?? null;
  const found = splitPassages(text);
  const checked = await verifyFound(
    verify,
    found.flatMap(({ citations }) => citations),
  );
  const passages = found.map(({ text, citations }) => ({
    text,
    citations: checked.splice(0, citations.length),
  }));
  return { name, stance, stated: stance !== null, passages };
}

/** Only two reviews that plainly give the same verdict are known not to conflict. */
export function findConflicts(reviews: readonly Review[]): Conflict[] {
  const stances = new Set(reviews.map(({ text }) => statedStance(text)));
  if (stances.has(undefined)) return [{ over: "unclear" }];
  return stances.size > 1 ? [{ over: "verdict" }] : [];
}
