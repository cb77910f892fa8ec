import { sum } from "../hearing/budget.ts";
import { totalOf } from "../hearing/record.ts";
import type { SeatSpec } from "../seats/spec.ts";
import { isSamePosition } from "./cases.ts";
import type { CaseResult, Evaluation, Score, SeatScore, Spending } from "./evaluation.ts";
import { rate } from "./rate.ts";

type Position = string | null;

type Scores = Pick<
  Evaluation,
  "tribunal" | "ceiling" | "seats" | "vote" | "panel" | "withChecks" | "splits"
>;

/** Holds each seat alone, their vote and the panel against the truth. */
export function score(
  results: readonly CaseResult[],
  specs: readonly SeatSpec[],
  ceiling: boolean,
): Scores {
  const seats = specs.map((spec, index) => scoreSeat(results, spec, index));
  const votes = results.map((result) => agree(voteOf(result), result.truth));
  const vote = scoreOf(votes, seats);

  const judge = (positionOf: (result: CaseResult) => Position) =>
    scoreOf(
      results.map((result) => {
        const position = positionOf(result);
        return position === null ? null : agree(position, result.truth);
      }),
      results,
    );
  const panel = judge(({ position }) => position);
  const withChecks = ceiling
    ? judge(({ position, checked }) => position ?? checked?.position ?? null)
    : null;

  const { right, wrong, undecided } = withChecks ?? panel;
  return {
    tribunal: { right, wrong, undecided },
    ceiling,
    seats,
    vote,
    panel,
    withChecks,
    splits: splitsOf(results, seats),
  };
}

export function totalSpending(parts: readonly Spending[]): Spending {
  // The nothing that an unheard case has cost is no known part of a total.
  const spent = parts.filter(({ calls, cost }) => calls > 0 || cost.usd !== 0);
  const { cost } = totalOf(spent.map(({ cost }) => ({ cost, tokens: null })));
  return { calls: sum(parts.map(({ calls }) => calls)), cost };
}

const agree = (a: Position, b: Position) =>
  a === null || b === null ? a === b : isSamePosition(a, b);

const countOf = <Item>(items: readonly Item[], fits: (item: Item) => boolean) =>
  items.filter(fits).length;

/** A mark is true for right, false for wrong and null for undecided. */
function scoreOf(marks: readonly (boolean | null)[], spending: readonly Spending[]): Score {
  const right = countOf(marks, (mark) => mark === true);
  const wrong = countOf(marks, (mark) => mark === false);
  const undecided = marks.length - right - wrong;
  const rates = {
    right: rate(right, marks.length),
    wrong: rate(wrong, marks.length),
    undecided: rate(undecided, marks.length),
    rightWhenDecided: rate(right, right + wrong),
  };
  return { right, wrong, undecided, rates, ...totalSpending(spending) };
}

function scoreSeat(results: readonly CaseResult[], spec: SeatSpec, index: number): SeatScore {
  const turns = results.flatMap(({ seats, truth }) => {
    const turn = seats[index];
    return turn ? { ...turn, was: agree(turn.first, truth), is: agree(turn.last, truth) } : [];
  });
  const changed = turns.filter(({ first, last }) => !agree(first, last));
  const marks = turns.map(({ was }) => was);
  return {
    name: spec.name,
    family: spec.family,
    ...scoreOf(marks, turns),
    abstained: countOf(turns, ({ first }) => first === null),
    changes: {
      toTruth: countOf(changed, ({ is }) => is),
      fromTruth: countOf(changed, ({ was }) => was),
      stillWrong: countOf(changed, ({ was, is }) => !was && !is),
    },
  };
}

function voteOf({ seats }: CaseResult): Position {
  const cast = seats.flatMap(({ first }) => first ?? []);
  const votes = (position: string) => countOf(cast, (other) => agree(position, other));
  return cast.toSorted((a, b) => votes(b) - votes(a))[0] ?? null;
}

function splitsOf(results: readonly CaseResult[], seats: readonly SeatScore[]): Scores["splits"] {
  const best = seats.findIndex(({ right }) => seats.every((other) => other.right <= right));
  const ofBest = (result: CaseResult) => result.seats[best]?.first ?? null;
  const isSplit = (result: CaseResult) =>
    result.seats.some(({ first }) => !agree(first, ofBest(result)));
  const splitsWhere = (isRight: boolean) => {
    const some = results.filter((result) => agree(ofBest(result), result.truth) === isRight);
    return rate(countOf(some, isSplit), some.length);
  };
  return {
    bestSeat: seats[best]?.name ?? "",
    errorsFlagged: splitsWhere(false),
    falseAlarms: splitsWhere(true),
  };
}
