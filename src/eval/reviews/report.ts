import { join } from "node:path";
import { aside, text, under } from "../../report/blocks.ts";
import { costText, count, listOf, withCommas } from "../../report/phrases.ts";
import type { Block } from "../../report/view.ts";
import { type Rate, shareText } from "../rate.ts";
import { notesOf, unfinishedBlocks, unfinishedHeadline } from "../report-state.ts";
import type { ChangeResult, ReviewEvaluation, ReviewScore } from "./evaluation.ts";

export function reviewEvaluationBlocks(evaluation: ReviewEvaluation): Block[] {
  const { state, results, tribunal } = evaluation;
  const figures = () => [
    ...under(count(tribunal.located.of, "regression"), regressionBlocks(evaluation)),
    ...under(count(tribunal.cleanBlocked.of, "clean change"), cleanBlocks(evaluation)),
    ...under("Possible false alarms", results.flatMap(alarmBlocks)),
    ...under("Calls and cost", [
      table(evaluation, ["Calls", "Cost"], ({ calls, cost }) => [
        withCommas(calls),
        costText(cost),
      ]),
    ]),
    aside(
      "In brackets are 95% intervals. A seat alone is its first review, and blocks on any high or " +
        "critical finding. Pooled is those reviews together, with no examination.",
    ),
    ...notesOf(evaluation).map(aside),
  ];
  const heading = state === "finished" ? headline(tribunal) : unfinishedHeadline(evaluation);
  return [
    { kind: "heading", text: heading },
    ...(results.length > 0 ? figures() : []),
    ...unfinishedBlocks(evaluation),
  ];
}

function headline({ proved, located, cleanBlocked: clean }: ReviewScore): string {
  const found = `${proved ? `proved ${proved.count} and ` : ""}located ${located.count}`;
  const parts = [
    located.of > 0 && `${found} of ${count(located.of, "regression")}`,
    clean.of > 0 && `blocked ${clean.count} of ${count(clean.of, "clean change")}`,
  ];
  return `Tribunal ${parts.filter(Boolean).join(", and ")}.`;
}

const cell = (rate: Rate | null) =>
  rate ? `${String(rate.count).padEnd(String(rate.of).length)} ${shareText(rate)}` : "not run";

function table(
  { seats, pooled, tribunal }: ReviewEvaluation,
  columns: string[],
  cellsOf: (score: ReviewScore) => string[],
): Block {
  const scores = [...seats, { ...pooled, name: "Pooled" }, { ...tribunal, name: "Tribunal" }];
  const rows = scores.map((score) => [score.name, ...cellsOf(score)]);
  return { kind: "table", columns: ["", ...columns], rows };
}

function regressionBlocks(evaluation: ReviewEvaluation): Block[] {
  const regressions = evaluation.results.filter(({ fix }) => fix);
  if (regressions.length === 0) return [];
  const missed = regressions.filter(({ tribunal: t }) => !t.proved?.length && !t.located.length);
  const proof = evaluation.tribunal.proved
    ? "Proved: a finding's script shows a defect, and no longer does at the fix."
    : "To prove a defect takes --run-checks.";
  return [
    table(evaluation, ["Proved", "Located", "Blocked"], ({ proved, located, blocked }) =>
      [proved, located, blocked].map(cell),
    ),
    ...naming("Tribunal neither proved nor located", missed),
    ...leftToUser(regressions),
    aside(`${proof} Located: a finding cites lines that the fix changed.`),
  ];
}

function cleanBlocks(evaluation: ReviewEvaluation): Block[] {
  const clean = evaluation.results.filter(({ fix }) => !fix);
  if (clean.length === 0) return [];
  return [
    table(evaluation, ["Blocked"], (score) => [cell(score.cleanBlocked)]),
    ...leftToUser(clean),
  ];
}

function leftToUser(results: readonly ChangeResult[]): Block[] {
  const open = results.filter(({ outcome }) => outcome !== "ship" && outcome !== "dont");
  return naming("Tribunal neither passed nor blocked", open);
}

function naming(words: string, results: readonly ChangeResult[]): Block[] {
  return results.length > 0 ? [text(`${words} ${listOf(results.map(({ id }) => id))}.`)] : [];
}

/** A change that is believed clean may have a defect that nobody has fixed yet. */
function alarmBlocks({ id, fix, seats, tribunal, record }: ChangeResult): Block[] {
  const blockers = [...seats, { ...tribunal, name: "Tribunal" }];
  const claims = new Set(blockers.flatMap(({ blocking }) => blocking));
  if (fix || claims.size === 0) return [];
  const items = [...claims].map((claim) => {
    const names = blockers.filter(({ blocking }) => blocking.includes(claim)).map((b) => b.name);
    return `${listOf(names)}: ${claim}`;
  });
  return [text(`${id}, in ${join(record, "verdict.md")}`), { kind: "list", items }];
}
