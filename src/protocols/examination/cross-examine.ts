import type { z } from "zod";
import type { Hearing } from "../../hearing/hearing.ts";
import type { Question } from "../../hearing/question.ts";
import { joinPackets, packet, relayEvidence } from "../../hearing/relay.ts";
import {
  aliasOf,
  type Entry,
  entryOf,
  idOf,
  isBy,
  isInPlay,
  type Ledger,
  proposeCheck,
} from "../../ledger/ledger.ts";
import { latestMoves, makeMove } from "../../ledger/moves.ts";
import { stanceOf } from "../../ledger/positions.ts";
import { proofOf, strongest } from "../../ledger/proof.ts";
import { statusOf } from "../../ledger/status.ts";
import { checkFor, lineOf, placeBet, scriptsOf } from "../../ledger/wagers.ts";
import { type MovesAnswer, movesAnswer } from "./answers.ts";
import { relayCheck, relayDisputed } from "./relay-claims.ts";

export interface Round<Answer extends MovesAnswer> {
  /** A seat must answer each claim that is new to it. Of the others it states only what changed. */
  round: number;
  step: string;
  task: string;
  background?: string;
  /** In a review, an attack names its ground, and seats see what a script has shown. */
  ofChange?: boolean;
  /** After an amendment, every seat is asked. */
  reopened?: boolean;
  /** Adds the protocol's own fields to the moves. */
  schema(moves: ReturnType<typeof movesAnswer>): z.ZodType<Answer>;
}

interface Reader {
  seat: string;
  seesOutput?: boolean;
}

/** Puts the disputed claims to those who must answer them, and enters every move. */
export async function examine<Answer extends MovesAnswer>(
  hearing: Hearing,
  ledger: Ledger,
  round: Round<Answer>,
): Promise<{ ledger: Ledger; answers: [seat: string, answer: Answer][] }> {
  const isConcerned = (seat: string) =>
    round.reopened ||
    ledger.entries.some((e) => e.respondents && (e.respondents.includes(seat) || isBy(e, seat)));
  const seats = ledger.seats.map(({ name }) => name).filter(isConcerned);
  // A seat that answered before scripts were allowed keeps its answer, and its blind bets.
  const seesOutput = (seat: string) =>
    Boolean(round.ofChange) && !hearing.isAnswered(ask(hearing, ledger, { seat }, round));
  const readers = seats.map((seat) => ({ seat, seesOutput: seesOutput(seat) }));
  const replies = await hearing.askAll(readers.map((to) => ask(hearing, ledger, to, round)));
  const answers = replies.map((answer, index): [string, Answer] => [seats[index] ?? "", answer]);

  let next = ledger;
  for (const [index, [seat, answer]] of answers.entries()) {
    next = await enterMoves(hearing, next, { seat, ...readers[index] }, round, answer);
  }
  return { ledger: next, answers };
}

/** Only the first round offers a claim's script as a wager. */
const isFirst = ({ round, reopened }: Round<MovesAnswer>) => round === 1 && !reopened;

function ask<Answer extends MovesAnswer>(
  hearing: Hearing,
  ledger: Ledger,
  reader: Reader,
  round: Round<Answer>,
): Question<Answer> {
  const { step, task, background, schema, reopened, ofChange = false } = round;
  const { seat } = reader;
  const put = ledger.entries.filter(({ respondents }) => respondents?.includes(seat));
  const others = hearing.shuffle(`${step}/${seat}`, put);
  const own = ledger.entries.filter((e) => isBy(e, seat) && isInPlay(e) && !put.includes(e));
  const aliases = (entries: Entry[]) => entries.map((entry) => aliasOf(ledger, entry));
  const position = stanceOf(ledger, seat)?.position;
  const due = others.filter(({ moves }) => !moves.some((move) => move.seat === seat));

  const relay = (entry: Entry) => {
    const isOwn = own.includes(entry);
    const { wager, proof } = isOwn ? {} : offerOf(ledger, entry, reader);
    const offer = wager && { ...relayCheck(hearing, ledger, wager, seat), proof };
    const since = isFirst(round) ? offer : whatHappened(hearing, ledger, entry, seat);
    const mustAnswer = (reopened && due.includes(entry)) || undefined;
    const words = relayDisputed(hearing, ledger, entry, isOwn ? seat : undefined);
    return { ...words, ...since, mustAnswer };
  };
  return {
    seat,
    step,
    task,
    background,
    material: joinPackets(
      packet("Your position", position ? [{ position: hearing.blind(seat, position) }] : []),
      packet("Your claims", own.map(relay)),
      packet("Claims by other seats", others.map(relay)),
    ),
    schema: schema(movesAnswer(aliases(others), aliases(own), ofChange)),
    fault({ responses }) {
      const answers = (alias: string) => responses.filter(({ id }) => id === alias).length;
      const skipped = aliases(due).filter((alias) => answers(alias) === 0);
      const doubled = aliases(others).filter((alias) => answers(alias) > 1);
      if (skipped.length > 0) return `It neither attacks nor concedes ${skipped.join(", ")}.`;
      return doubled.length > 0 ? `It answers ${doubled.join(", ")} twice.` : undefined;
    },
  };
}

/**
 * The script that is put to a reader with a claim. Its output is shown only if it is its author's
 * line: a bet on any other output could be copied from it, and would turn a slip into a refutation.
 */
function offerOf(ledger: Ledger, entry: Entry, { seat, seesOutput }: Reader) {
  const best = strongest(entry.statements.flatMap((statement) => scriptsOf(ledger, statement)));
  if (seesOutput && best && lineOf(best) === "expect") return { wager: best, proof: proofOf(best) };
  const wager = checkFor(ledger, entry);
  return wager?.seat === seat ? {} : { wager };
}

/** Each distinct attack on a claim, and what its checks printed. */
function whatHappened(hearing: Hearing, ledger: Ledger, entry: Entry, reader: string) {
  const attacks = latestMoves(entry)
    .filter(({ move }) => move === "attack")
    .map(({ seat, reason, citations }) => ({
      reason: hearing.blind(seat, reason),
      yours: seat === reader,
      ...relayEvidence(citations),
    }));
  const checks = ledger.wagers
    .filter(({ claim, run }) => claim === entry.id && run?.ending === "completed")
    .map(({ seat, check, run }) => ({
      script: hearing.blind(seat, check.script),
      printed: run?.lastLine,
    }));
  return {
    status: statusOf(ledger, entry),
    attacks: hearing.shuffle(`attacks/${reader}/${entry.id}`, attacks),
    checks,
  };
}

async function enterMoves(
  hearing: Hearing,
  ledger: Ledger,
  reader: Reader,
  round: Round<MovesAnswer>,
  { responses, revisions }: MovesAnswer,
): Promise<Ledger> {
  const by = { seat: reader.seat, round: round.round };
  let next = ledger;
  for (const { id: alias, move, reason, citations, check, ground, ...bet } of responses) {
    const id = idOf(next, alias);
    next = makeMove(next, id, {
      ...by,
      move,
      ...(move === "attack" && ground && { ground }),
      reason,
      citations: await hearing.verify(citations),
    });

    const { wager, proof } = isFirst(round) ? offerOf(next, entryOf(next, id), reader) : {};
    const prediction = proof ? null : bet.prediction;
    if (wager) next = placeBet(next, wager.id, { seat: by.seat, prediction, unfair: bet.unfair });
    if (check && move === "attack") {
      next = proposeCheck(next, { ...by, claim: id, side: "against", check });
    }
  }
  for (const { id: alias, citations, ...revision } of revisions) {
    const checked = await hearing.verify(citations);
    next = makeMove(next, idOf(next, alias), { ...by, ...revision, citations: checked });
  }
  return next;
}
