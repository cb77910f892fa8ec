import { z } from "zod";
import { CheckedCitation, hasFailed } from "./citation.ts";
import { WagerResult } from "./claim.ts";
import { Proof, showsDefect } from "./proof.ts";

const Quotes = z.array(z.object({ status: CheckedCitation.shape.status }));

const Said = z.object({
  seat: z.string(),
  claim: z.string().optional(),
  citations: Quotes,
  confidence: z.number().optional(),
  secondLook: z.object({ first: z.object({ citations: Quotes }) }).optional(),
});

/** As much of a claim of any protocol as a model's record needs. */
export const CountedClaim = z.object({
  id: z.string(),
  claim: z.string(),
  seats: z.array(z.string()),
  status: z.string(),
  citations: Quotes,
  statements: z.array(Said).optional(),
  moves: z.array(Said),
  checks: z.array(z.object({ side: z.string(), result: WagerResult })).default([]),
  /** Only a finding has these. */
  standing: z.string().optional(),
  old: z.boolean().optional(),
  history: z.string().optional(),
  proof: Proof.optional(),
});

export type CountedClaim = z.infer<typeof CountedClaim>;

/** A claim as it last stood, with what its user said of it. */
export interface Fate {
  claim: CountedClaim;
  /** It was proved in some run, though it may be fixed by now. */
  wasProved: boolean;
  isDismissed: boolean;
  truth?: boolean;
  /** The model behind each seat's name, in the run where the seat first spoke of it. */
  models: ReadonlyMap<string, string>;
}

/** Fewer settled claims give no score. */
export const LEAST_SETTLED = 5;

export const Tally = z.object({
  findings: z.number().int(),
  alone: z.number().int().describe("Findings that only it made. The next three are of these."),
  proved: z.number().int(),
  fixed: z.number().int(),
  dismissed: z.number().int().describe("By the user, by a script, or by their author."),
  quotes: z.number().int(),
  failedQuotes: z.number().int(),
  settled: z.number().int().describe("Its claims that a script or the user settled."),
  brier: z.number().nullable().describe(`Over those: 0 is best. Null under ${LEAST_SETTLED}.`),
});

export const isProved = ({ status, proof }: CountedClaim) =>
  status === "verified" || (proof !== undefined && showsDefect(proof));

/** The user's word, else a script's. A dismissal says that it does not matter, not that it is false. */
function truthOf({ claim, truth, wasProved }: Fate): boolean | undefined {
  if (truth !== undefined || wasProved) return truth ?? true;
  const lost = claim.checks.some(
    ({ side, result }) =>
      side === "for" && (result === "self-refuted" || result === "opponent-won"),
  );
  return claim.status === "refuted" || (claim.status === "overturned" && lost) ? false : undefined;
}

const statementsOf = ({ statements, seats, citations }: CountedClaim): z.infer<typeof Said>[] =>
  statements ?? seats.slice(0, 1).map((seat) => ({ seat, citations }));

export function tallyOf(model: string, fates: readonly Fate[]): z.infer<typeof Tally> {
  const isOwn = ({ models }: Fate, seat: string) => models.get(seat) === model;
  const findings = fates.filter(
    (fate) => fate.claim.standing && fate.claim.seats.some((seat) => isOwn(fate, seat)),
  );
  const alone = findings.filter((fate) => fate.claim.seats.every((seat) => isOwn(fate, seat)));
  const isFixed = ({ claim }: Fate) => claim.history === "fixed";
  const isDismissed = (fate: Fate) =>
    !isFixed(fate) &&
    (fate.isDismissed || (fate.claim.standing === "dismissed" && !fate.claim.old));

  // A quote that failed counts, though a second look mended it.
  const quotes = fates.flatMap((fate) =>
    [...statementsOf(fate.claim), ...fate.claim.moves]
      .filter(({ seat }) => isOwn(fate, seat))
      .flatMap((said) => (said.secondLook?.first ?? said).citations),
  );
  const errors = fates.flatMap((fate) => {
    const truth = truthOf(fate);
    const { confidence } = statementsOf(fate.claim).find(({ seat }) => isOwn(fate, seat)) ?? {};
    return truth === undefined || confidence === undefined ? [] : (confidence - Number(truth)) ** 2;
  });
  const mean = errors.reduce((total, error) => total + error, 0) / errors.length;
  return {
    findings: findings.length,
    alone: alone.length,
    proved: alone.filter(({ wasProved }) => wasProved).length,
    fixed: alone.filter(isFixed).length,
    dismissed: alone.filter(isDismissed).length,
    quotes: quotes.length,
    failedQuotes: quotes.filter(hasFailed).length,
    settled: errors.length,
    brier: errors.length < LEAST_SETTLED ? null : Number(mean.toFixed(4)),
  };
}
