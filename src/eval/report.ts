import { aside, text, under } from "../report/blocks.ts";
import { costText, count, listOf, withCommas } from "../report/phrases.ts";
import type { Block } from "../report/view.ts";
import type { Evaluation, Score } from "./evaluation.ts";
import { type Rate, rateText, shareText } from "./rate.ts";
import { notesOf, unfinishedBlocks, unfinishedHeadline } from "./report-state.ts";

export function evaluationBlocks(evaluation: Evaluation): Block[] {
  const { results } = evaluation;
  const figures = () => [
    ...scoreBlocks(evaluation),
    ...under("Splits", splitBlocks(evaluation)),
    ...under("Cross-examination", changeBlocks(evaluation)),
    ...under("Calls and cost", costBlocks(evaluation)),
    ...notesOf(evaluation).map(aside),
  ];
  return [
    { kind: "heading", text: headline(evaluation) },
    ...(results.length > 0 ? figures() : []),
    ...unfinishedBlocks(evaluation),
  ];
}

function headline(evaluation: Evaluation): string {
  const { state, cases, tribunal, ceiling, replayed } = evaluation;
  if (state !== "finished") return unfinishedHeadline(evaluation);
  const { right, wrong, undecided } = tribunal;
  const who = ceiling ? "Tribunal's ceiling" : "Tribunal";
  const what = count(cases, replayed ? "replayed case" : "case");
  return `${who} on ${what}: ${right} right, ${wrong} wrong, ${undecided} undecided.`;
}

function contenders({ seats, vote, panel }: Evaluation): [name: string, score: Score][] {
  const alone = seats.map((seat): [string, Score] => [seat.name, seat]);
  return [...alone, ["Their vote", vote], ["Tribunal", panel]];
}

function scoreBlocks(evaluation: Evaluation): Block[] {
  const { panel, withChecks, results, seats } = evaluation;
  const decided = panel.rates.rightWhenDecided;
  const digits = String(results.length).length;
  const cell = (rate: Rate) => `${String(rate.count).padEnd(digits)} ${shareText(rate)}`;
  const scores = contenders(evaluation);
  if (withChecks) scores.push(["Ceiling", withChecks]);
  const rows = scores.map(([name, { rates, undecided }]) => [
    name,
    cell(rates.right),
    cell(rates.wrong),
    undecided > 0 ? String(undecided) : "",
  ]);
  return [
    { kind: "table", columns: ["", "Right", "Wrong", "Undecided"], rows },
    ...(decided.of > 0
      ? [text(`Where Tribunal decided, it was right in ${rateText(decided)}.`)]
      : []),
    ...(withChecks ? [text(ceilingText(evaluation))] : []),
    aside(
      `In brackets are 95% intervals. A seat's figure is of its first answers, and no answer counts as wrong. A tied vote goes to the seat named first, ${seats[0]?.name}.`,
    ),
  ];
}

function ceilingText({ results }: Evaluation): string {
  const checks = results.flatMap(({ checked }) => checked ?? []);
  const settled = checks.filter(({ position }) => position !== null).length;
  const failed = checks.filter(({ printed }) => printed === null).length;
  const unheld = checks.length - settled - failed;
  const parts = [
    `${settled} settled a split`,
    ...(unheld > 0 ? [`${unheld} printed what no seat held`] : []),
    ...(failed > 0 ? [`${failed} failed to run`] : []),
  ];
  return `The ceiling adds the cases' own checks: ${listOf(parts)}. It is a ceiling since no seat had to write those checks, or accept them as fair.`;
}

function splitBlocks({ splits: { bestSeat, errorsFlagged, falseAlarms } }: Evaluation): Block[] {
  const rows: [string, string][] = [
    ["where it was wrong", rateText(errorsFlagged)],
    ["where it was right", rateText(falseAlarms)],
  ];
  return [text(`Another seat differed from the best, ${bestSeat}:`), { kind: "facts", rows }];
}

function changeBlocks({ seats, replayed }: Evaluation): Block[] {
  if (replayed) return [text("Recorded seats hold their positions, so a replay shows nothing.")];
  const rows = seats.map(({ name, changes: { toTruth, fromTruth, stillWrong } }) => [
    name,
    ...[toTruth, fromTruth, stillWrong].map(String),
  ]);
  const columns = ["", "Moved to the truth", "From the truth", "Between errors"];
  return [{ kind: "table", columns, rows }];
}

function costBlocks(evaluation: Evaluation): Block[] {
  const rows = contenders(evaluation).map(([name, { calls, cost }]) => [
    name,
    withCommas(calls),
    evaluation.replayed ? "none: replayed" : costText(cost),
  ]);
  return [{ kind: "table", columns: ["", "Calls", "Cost"], rows }];
}
