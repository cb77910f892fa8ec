import { z } from "zod";
import type { Hearing } from "../../hearing/hearing.ts";
import { joinPackets } from "../../hearing/relay.ts";
import { holdDebate } from "../debate/hold-debate.ts";
import type { Protocol } from "../protocol.ts";
import { tiebreakAlternatives } from "./alternatives.ts";
import { Conflict, type ReadReview, Review, readReview } from "./conflict.ts";
import { candidatesMode, reviewsMode, SIDES } from "./modes.ts";
import { misquotes, pointsOf, relayReview } from "./review-points.ts";
import { Candidate, contenders, rank } from "./standings.ts";
import { type TiebreakRuling, TiebreakVerdict } from "./verdict.ts";
import { tiebreakAccount } from "./view.ts";

const Scores = z.object({
  kind: z.literal("scores"),
  rounds: z.number(),
  margin: z.number(),
  standings: z.array(Candidate),
});

/** Conflicts are found before the run opens, since they decide whether it needs seats. */
const Reviews = z.object({
  kind: z.literal("reviews"),
  rounds: z.number(),
  reviews: z.array(Review),
  conflicts: z.array(Conflict),
});

const Rules = z.discriminatedUnion("kind", [Scores, Reviews]);

export type TiebreakRules = z.infer<typeof Rules>;

type Settlement = Omit<TiebreakRuling, "condition">;

async function weighScores(hearing: Hearing, rules: z.infer<typeof Scores>) {
  const { kind, margin, rounds } = rules;
  const condition = { kind, margin, standings: rank(rules.standings) };
  const close = contenders(rules.standings, margin).map(({ name }) => name);
  const [leader = null] = close;
  if (close.length < 2)
    return { condition, ...undebated(leader ? "decided" : "human-call", leader) };

  const debated = await debateSides(hearing, candidatesMode, rounds, close);
  const unheard = close.slice(SIDES.length).join(", ");
  if (unheard) debated.warnings.push(`Also within the margin, and not debated: ${unheard}.`);
  return { condition, ...debated };
}

async function weighReviews(hearing: Hearing, rules: z.infer<typeof Reviews>) {
  const { kind, conflicts, rounds } = rules;
  const read: ReadReview[] = [];
  for (const review of rules.reviews) read.push(await readReview(review, hearing.verify));

  const names = read.map(({ name }) => name);
  const exhibits = () =>
    joinPackets(...read.map((review, index) => relayReview(hearing, review, SIDES[index] ?? "")));
  const settled =
    conflicts.length > 0
      ? await debateSides(hearing, { ...reviewsMode, exhibits: exhibits() }, rounds, names)
      : undebated(read.every(({ stance }) => stance) ? "reported" : "human-call", null);

  const reviews = read.map(({ name, stance, stated }) => ({ name, stance, stated }));
  const claims = [...pointsOf(read), ...settled.claims];
  const warnings = [...read.flatMap(misquotes), ...settled.warnings];
  return { condition: { kind, reviews, conflicts }, ...settled, claims, warnings };
}

async function debateSides(
  hearing: Hearing,
  mode: typeof reviewsMode,
  rounds: number,
  names: readonly string[],
): Promise<Settlement> {
  const sides = Object.fromEntries(SIDES.map((side, index) => [side, names[index] ?? side]));
  const debated = await holdDebate(hearing, mode, rounds);
  return { ...debated, sides, winner: sides[debated.winner ?? ""] ?? null };
}

function undebated(outcome: Settlement["outcome"], winner: string | null): Settlement {
  const nothing = { claims: [], debaters: [], judgements: [], warnings: [], sides: {} };
  return { ...nothing, outcome, winner, result: null, rounds: 0, stopped: "There was no debate." };
}

export const tiebreak: Protocol<TiebreakRules, TiebreakRuling, TiebreakVerdict> = {
  Verdict: TiebreakVerdict,
  account: tiebreakAccount,
  alternatives: tiebreakAlternatives,
  Rules,
  seats: { least: 2, most: 2 },
  mostCalls: (seats, { rounds }) => (seats > 0 ? rounds * seats + 2 : 0),
  hear: (hearing, _, rules) =>
    rules.kind === "scores" ? weighScores(hearing, rules) : weighReviews(hearing, rules),
};
