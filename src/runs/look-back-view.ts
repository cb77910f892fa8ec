import { LEAST_SETTLED } from "../ledger/track-record.ts";
import { aside, text, under } from "../report/blocks.ts";
import { oneLine } from "../report/inert.ts";
import { costText, count } from "../report/phrases.ts";
import type { Block } from "../report/view.ts";
import { DUE_AFTER_DAYS, type DueDecision, type LookBack, type ModelRecord } from "./look-back.ts";

const ABOUT =
  "These are counts from your own runs, demos apart, and they never weight a seat. A Brier score " +
  "compares a model's confidence with what proved true: 0 is best, and always saying 0.5 gives 0.25.";

export function lookBackBlocks({ due, models, damaged }: LookBack): Block[] {
  const none = `None. A decision is due ${DUE_AFTER_DAYS} days after \`tribunal decide\`.`;
  const how = aside("Say how one turned out: `tribunal retro RUN --held yes` or `--held no`.");
  return [
    ...under(
      "Decisions that are due a look",
      due.length > 0 ? [{ kind: "list", items: due.map(dueText) }, how] : [text(none)],
    ),
    ...(models.length > 0
      ? [...models.flatMap(modelBlocks), aside(ABOUT)]
      : [text("No model has a record yet. Demos do not count.")]),
    ...(damaged.length > 0 ? [aside(`Damaged, and not counted: ${damaged.join(", ")}.`)] : []),
  ];
}

const dueText = ({ run, days, choice, question }: DueDecision) =>
  `${run}, ${days} days ago: "${choice}", on: ${oneLine(question)}`;

function modelBlocks(record: ModelRecord): Block[] {
  const { model, runs, findings, alone, proved, fixed, dismissed, brier, settled } = record;
  const fates = alone > 0 ? `: ${proved} proved, ${fixed} fixed, ${dismissed} dismissed` : "";
  const claims = count(settled, "settled claim");
  const rows: [string, string][] = [
    ["Found alone", `${alone} of ${count(findings, "finding")}${fates}`],
    ["Failed quotes", `${record.failedQuotes} of ${record.quotes}`],
    [
      "Brier score",
      brier === null
        ? `none yet: ${claims}, and it takes ${LEAST_SETTLED}`
        : `${brier.toFixed(2)} over ${claims}`,
    ],
    ["Cost", costText(record.cost)],
  ];
  return under(`${model}, in ${count(runs, "run")}`, [{ kind: "facts", rows }]);
}
