import { z } from "zod";

/** How one implementation did. Without a score, it did not pass. */
export const Candidate = z.object({
  name: z.string(),
  pass: z.boolean(),
  score: z.number().nullable(),
});

export type Candidate = z.infer<typeof Candidate>;

/** Those that pass first, each group by score. */
export function rank(standings: readonly Candidate[]): Candidate[] {
  return standings.toSorted(
    (a, b) => Number(b.pass) - Number(a.pass) || (b.score ?? 0) - (a.score ?? 0),
  );
}

/** Scores are decimal to their users: 4.4 is 3 ahead of 1.4, and no more. */
export const gapBetween = (a: Candidate, b: Candidate) =>
  Number(((a.score ?? 0) - (b.score ?? 0)).toFixed(9));

/** The leader and all that pass within `margin` of it, the best first. */
export function contenders(standings: readonly Candidate[], margin: number): Candidate[] {
  const passed = rank(standings).filter(({ pass }) => pass);
  const [leader] = passed;
  return passed.filter((other) => leader && gapBetween(leader, other) <= margin);
}
