import type { Brief } from "../../brief/brief.ts";
import type { Hearing } from "../../hearing/hearing.ts";
import { joinPackets, packet } from "../../hearing/relay.ts";
import type { Citation } from "../../ledger/citation.ts";
import { type RankingAnswer, rankingAnswer, rankingFault } from "./answers.ts";
import { paired, type Revised, relayDecision } from "./candidates.ts";
import { RANKING } from "./prompts.ts";
import { reasonsFor, relayReasons } from "./reasons.ts";
import type { Candidate, Label, Ranking, Reason } from "./verdict.ts";

/**
 * A member knows the candidates, their parts and their reasons only by their place in its own order,
 * as `candidate-1`, `candidate-1.2` and `reason-3`. The ids of round 2 would show it which is its own.
 */
interface Reader {
  seat: string;
  order: Candidate[];
  reasonIds: string[];
}

const aliasAt = (place: number) => `candidate-${place + 1}`;
const ALIAS = /\b(candidate)[- ]([12])(?:\.(\d+))?\b/gi;
const REASON_ALIAS = /\breason-(\d+)\b/gi;

/** Round 3: both rank the revised decisions, blind and in opposite orders. */
export async function rank(hearing: Hearing, brief: Brief, revised: Revised): Promise<Ranking[]> {
  const drawn = hearing.shuffle("ranking", revised.candidates);
  const readers = hearing.seats.map(({ name }, at): Reader => {
    const order = at ? drawn.toReversed() : drawn;
    const reasons = order.flatMap(({ id }) => reasonsFor(revised.reasons, id));
    return { seat: name, order, reasonIds: reasons.map(({ id }) => id) };
  });
  const answers = await hearing.askAll(
    readers.map(({ seat, order, reasonIds }) => ({
      seat,
      step: "ranking",
      label: "round-3",
      task: RANKING,
      material: joinPackets(
        ...order.map((c, place) =>
          relay(hearing, c, place, renumbered(revised.reasons, reasonIds)),
        ),
      ),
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

function renumbered(reasons: readonly Reason[], ids: readonly string[]): Reason[] {
  return reasons
    .filter(({ id }) => ids.includes(id))
    .map((reason) => ({ ...reason, id: `reason-${ids.indexOf(reason.id) + 1}` }));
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

/** Turns a member's aliases back into ids, in its sentences too, and checks its citations. */
async function mapBack(
  hearing: Hearing,
  { seat, order, reasonIds }: Reader,
  answer: RankingAnswer,
) {
  const labels = order.map(({ id }) => id);
  const labelOf = (alias: string) => labels[alias === aliasAt(0) ? 0 : 1] as Label;
  const relabel = (words: string) =>
    words
      .replace(ALIAS, (_, noun, place, part) =>
        part ? `${labels[place - 1]}${part}` : `${noun} ${labels[place - 1]}`,
      )
      .replace(REASON_ALIAS, (alias, number) => reasonIds[number - 1] ?? alias);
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
