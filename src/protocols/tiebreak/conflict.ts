import { z } from "zod";
import { type LineRange, parseLines } from "../../evidence/citations/line-ranges.ts";
import type { Hearing } from "../../hearing/hearing.ts";
import { type CheckedCitation, hasFailed } from "../../ledger/citation.ts";
import { withCheckedCitations } from "../examination/check-citations.ts";
import { splitPassages } from "./passages.ts";
import { Opinion, stanceOfPassage, statedStance } from "./wording.ts";

export const Review = z.object({ name: z.string(), text: z.string() });

export const Conflict = z.discriminatedUnion("over", [
  z.object({ over: z.literal("verdict") }),
  z.object({ over: z.literal("lines"), path: z.string(), lines: z.string() }),
]);

export const ReviewStance = z.object({
  name: z.string(),
  stance: Opinion.nullable().describe("Null if its words do not tell."),
  stated: z.boolean().describe("It gives a verdict. Otherwise the stance is that of its points."),
});

export type Review = z.infer<typeof Review>;
export type Conflict = z.infer<typeof Conflict>;

export interface ReadReview extends z.infer<typeof ReviewStance> {
  passages: { text: string; citations: CheckedCitation[]; stance?: Opinion }[];
}

/** A review's points with their citations checked, and what it holds of each and of the whole. */
export async function readReview(
  { name, text }: Review,
  verify: Hearing["verify"],
): Promise<ReadReview> {
  const stated = statedStance(text);
  const found = await withCheckedCitations({ verify }, splitPassages(text));
  const passages = found.map(({ text, citations }) => {
    // Unless it approves, a review that points at a line means to complain of it.
    const presumed = citations.length > 0 && stated !== "approves" ? "objects" : undefined;
    const stance: Opinion | undefined = stanceOfPassage(text) ?? presumed;
    return { text, citations, stance };
  });

  const held = passages.map(({ stance }) => stance);
  const implied = Opinion.options.findLast((stance) => held.includes(stance));
  return { name, stance: stated ?? implied ?? null, stated: stated !== undefined, passages };
}

/** Reviews conflict if their verdicts do, or if one calls lines sound that the other calls faulty. */
export function findConflicts(reviews: readonly ReadReview[]): Conflict[] {
  const stances = reviews.map(({ stance }) => stance);
  const isSplit = Opinion.options.every((stance) => stances.includes(stance));

  const cited = (review: ReadReview, held: Opinion) =>
    review.passages
      .filter(({ stance }) => stance === held)
      .flatMap(({ citations }) => citations.filter((citation) => !hasFailed(citation)))
      .map(({ path, lines }) => ({ path, lines, ranges: parseLines(lines) }));
  const contested = reviews.flatMap((review) => {
    const cleared = reviews.flatMap((other) => (other === review ? [] : cited(other, "approves")));
    return cited(review, "objects").filter((fault) => cleared.some((c) => overlap(fault, c)));
  });

  const places = new Map(contested.map(({ path, lines }) => [`${path}:${lines}`, { path, lines }]));
  return [
    ...(isSplit ? [{ over: "verdict" } as const] : []),
    ...[...places.values()].map((place) => ({ over: "lines", ...place }) as const),
  ];
}

interface Place {
  path: string;
  ranges: LineRange[];
}

const overlap = (a: Place, b: Place) =>
  a.path === b.path &&
  a.ranges.some((one) =>
    b.ranges.some(({ first, last }) => one.first <= last && first <= one.last),
  );
