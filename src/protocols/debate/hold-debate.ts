import type { Hearing } from "../../hearing/hearing.ts";
import { withoutEvidence } from "../examination/silent-seats.ts";
import { type Item, isGrounded } from "./item.ts";
import { judge } from "./judge.ts";
import type { Conclusion, Mode } from "./mode.ts";
import { holdRound } from "./round.ts";
import { tally } from "./tally.ts";
import type { Debater, Judgement, Proceedings, Result } from "./verdict.ts";

/** A debate in any mode: roles, rounds, a blind judge, and then sums by code. */
export async function holdDebate<Found extends Result>(
  hearing: Hearing,
  mode: Mode<Found>,
  mostRounds: number,
): Promise<Proceedings & Conclusion<Found>> {
  const debaters = (await mode.cast?.(hearing)) ?? castInOrder(hearing, Object.keys(mode.roles));

  let items: Item[] = [];
  let rounds = 0;
  while (rounds < mostRounds) {
    const after = await holdRound(hearing, mode, { debaters, items, round: rounds + 1 });
    if (!after) break;
    items = after;
    rounds += 1;
    hearing.show(items);
  }

  const judgements = await judge(hearing, mode, debaters, items);
  const claims = tally(mode, items, judgements);
  const shown = claims.filter(isGrounded).flatMap(({ seats }) => seats);
  const silent = withoutEvidence(
    debaters.map(({ seat }) => seat),
    shown,
  );
  return {
    ...mode.conclude({ debaters, items: claims, judgements }),
    claims,
    debaters,
    judgements,
    warnings: [...silent, ...partialJudges(debaters, judgements)],
    rounds,
    stopped: rounds < mostRounds ? "Nothing was left to answer." : "No more were planned.",
  };
}

export function castInOrder({ seats }: Hearing, roles: readonly string[]): Debater[] {
  return seats.map(({ name }, index) => ({ seat: name, role: roles[index % roles.length] ?? "" }));
}

function partialJudges(debaters: readonly Debater[], judgements: readonly Judgement[]): string[] {
  const [partial, another] = debaters.filter(({ seat }) => judgements.some((j) => j.seat === seat));
  if (!partial) return [];
  const who = another ? "The debaters also judged" : `The judge, ${partial.seat}, also debated`;
  return [`${who}, blind and in fresh calls. For a judge with no stake, use --judge.`];
}
