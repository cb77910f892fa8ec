import type { Brief } from "../../brief/brief.ts";
import type { Citation } from "../../ledger/citation.ts";
import type { Hearing } from "../../run/hearing.ts";
import { joinPackets, packet } from "../../run/relay.ts";
import { type RankingAnswer, rankingAnswer, rankingFault } from "./answers.ts";
import { paired, type Revised, relayDecision } from "./candidates.ts";
import { RANKING } from "./prompts.ts";
import { relayReasons } from "./reasons.ts";
import type { Candidate, Label, Ranking, Reason } from "./verdict.ts";

/** A member knows the candidates only by their place in its own order: `candidate-1`, `candidate-2`. */
interface Reader {
  seat: string;
  order: Candidate[];
}

const aliasAt = (place: number) => `candidate-${place + 1}`;
const ALIAS = /\b(candidate)[- ]([12])(?:\.(\d+))?\b/gi;

/** Round 3: both rank the revised decisions, blind and in opposite orders. */
export async function rank(hearing: Hearing, brief: Brief, revised: Revised): Promise<Ranking[]> {
  const drawn = hearing.shuffle("ranking", revised.candidates);
  const readers = hearing.seats.map(
    ({ name }, at): Reader => ({ seat: name, order: at ? drawn.toReversed() : drawn }),
  );
  const answers = await hearing.askAll(
    readers.map(({ seat, order }) => ({
      seat,
      step: "ranking",
      label: "round-3",
      task: RANKING,
      material: joinPackets(...order.map((c, place) => relay(hearing, c, place, revised.reasons))),
      schema: rankingAnswer(
        brief,
        order.map((_, place) => aliasAt(place)),
        order.flatMap(partsAt).map(({ alias }) => alias),
      ),
      fault: rankingFault,
    })),
  );

  const rankings: Ranking[] = [];
  for (const [reader, answer] of paired(readers, answers)) {
    rankings.push(await mapBack(hearing, reader, answer));
  }
  return rankings;
}

function partsAt({ parts }: Candidate, place: number) {
  return parts.map((part, index) => ({ ...part, alias: `${aliasAt(place)}.${index + 1}` }));
}

function relay(hearing: Hearing, candidate: Candidate, place: number, reasons: readonly Reason[]) {
  const { seat } = candidate;
  return packet(`${aliasAt(place)}: its decision, parts and reasons`, [
    { id: aliasAt(place), ...relayDecision(hearing, seat, candidate) },
    ...partsAt(candidate, place).map(({ alias, text }) => ({
      id: alias,
      claim: hearing.blind(seat, text),
    })),
    ...relayReasons(hearing, reasons, candidate),
  ]);
}

/** Turns a member's aliases into A and B, in its sentences too, and checks its citations. */
async function mapBack(hearing: Hearing, { seat, order }: Reader, answer: RankingAnswer) {
  const labels = order.map(({ id }) => id);
  const labelOf = (alias: string) => labels[alias === aliasAt(0) ? 0 : 1] as Label;
  const relabel = (words: string) =>
    words.replace(ALIAS, (_, noun, place, part) =>
      part ? `${labels[place - 1]}${part}` : `${noun} ${labels[place - 1]}`,
    );
  const check = async (id: string, found: { evidence: string; citations: Citation[] }) => ({
    candidate: labelOf(id),
    evidence: relabel(found.evidence),
    citations: await hearing.verify(found.citations),
  });

  const marked = order.flatMap(partsAt).filter(({ alias }) => answer.combinable.includes(alias));
  const ranking: Ranking = {
    seat,
    order: labels,
    scores: [],
    violations: [],
    first: labelOf(answer.first),
    objection: relabel(answer.objection),
    sameDecision: answer.sameDecision,
    combinable: marked.map(({ id }) => id).sort(),
  };
  for (const { id, scores, violations } of answer.assessments) {
    for (const score of scores) ranking.scores.push({ ...score, ...(await check(id, score)) });
    for (const breach of violations) {
      ranking.violations.push({ ...breach, ...(await check(id, breach)) });
    }
  }
  return ranking;
}
