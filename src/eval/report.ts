import { dirname } from "node:path";
import { aside, text, under } from "../report/blocks.ts";
import { costText, count, listOf, withCommas } from "../report/phrases.ts";
import type { Block } from "../report/view.ts";
import type { CaseFailure, Evaluation, Score } from "./evaluation.ts";
import type { Rate } from "./rate.ts";

const MOST_FAILURES = 5;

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

function headline({ state, cases, results, tribunal, ceiling, replayed }: Evaluation): string {
  if (state !== "finished") {
    const partial = results.length > 0 ? " These figures are of those alone." : "";
    const how = state === "paused" ? "Paused" : "Interrupted";
    return `${how}: ${results.length} of ${count(cases, "case")} have a verdict.${partial}`;
  }
  const { right, wrong, undecided } = tribunal;
  const who = ceiling ? "Tribunal's ceiling" : "Tribunal";
  const what = count(cases, replayed ? "replayed case" : "case");
  return `${who} on ${what}: ${right} right, ${wrong} wrong, ${undecided} undecided.`;
}

const percent = (share: number) => (share * 100).toFixed(1);

function shareText({ count, of, interval: [low, high] }: Rate): string {
  return of === 0 ? "" : `${percent(count / of)}% (${percent(low)}–${percent(high)})`;
}

function rateText(rate: Rate): string {
  return [`${rate.count} of ${rate.of}`, shareText(rate)].filter(Boolean).join(", ");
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

function notesOf({ results, reused }: Evaluation): string[] {
  const deviating = results.filter(({ deviations }) => deviations > 0).length;
  const notes = [
    reused > 0 &&
      `The verdicts of ${count(reused, "case")} are from an earlier command. --fresh asks again.`,
    deviating > 0 && `${count(deviating, "verdict")} had a deviation, such as a call cut short.`,
    results[0]?.record && `Each case's verdict and prompts are in ${dirname(results[0].record)}`,
  ];
  return notes.filter((note) => typeof note === "string");
}

function unfinishedBlocks({ state, failures, replayed, calls, cost }: Evaluation): Block[] {
  if (state === "finished") return [];
  // The last failure is the one that stopped it.
  const items = failures.slice(-MOST_FAILURES).map(failureText);
  if (failures.length > items.length) items.unshift(`${failures.length - items.length} more, and:`);
  const spent = `${count(calls, "call")} so far (cost: ${costText(cost)}).`;
  return [
    ...under("Why it stopped", items.length > 0 ? [{ kind: "list", items }] : []),
    text(
      replayed
        ? "A replay keeps nothing, and starts again from the first case."
        : `${spent} Every answer is kept. To go on, run the same command, without --fresh.`,
    ),
  ];
}

function failureText({ case: id, seat, kind, message, resetsAt, next }: CaseFailure): string {
  const who = [id && `case ${id}`, seat].filter(Boolean).join(", ");
  const reset = resetsAt && `It resets at ${new Date(resetsAt).toString()}.`;
  return [who && `${who} (${kind}):`, message, reset, next].filter(Boolean).join(" ");
}
