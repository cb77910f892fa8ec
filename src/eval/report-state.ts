import { dirname } from "node:path";
import { text, under } from "../report/blocks.ts";
import { costText, count } from "../report/phrases.ts";
import type { Block } from "../report/view.ts";
import type { CaseFailure, Evaluation } from "./evaluation.ts";

/** How far an evaluation has come, whatever its cases are. */
interface State
  extends Pick<Evaluation, "state" | "cases" | "reused" | "failures" | "calls" | "cost"> {
  replayed?: boolean;
  results: readonly { deviations: number; record: string | null }[];
}

const MOST_FAILURES = 5;

export function unfinishedHeadline({ state, cases, results }: State): string {
  const partial = results.length > 0 ? " These figures are of those alone." : "";
  const how = state === "paused" ? "Paused" : "Interrupted";
  return `${how}: ${results.length} of ${count(cases, "case")} have a verdict.${partial}`;
}

export function notesOf({ results, reused }: State): string[] {
  const deviating = results.filter(({ deviations }) => deviations > 0).length;
  const notes = [
    reused > 0 &&
      `The verdicts of ${count(reused, "case")} are from an earlier command. --fresh asks again.`,
    deviating > 0 && `${count(deviating, "verdict")} had a deviation, such as a call cut short.`,
    results[0]?.record && `Each case's verdict and prompts are in ${dirname(results[0].record)}`,
  ];
  return notes.filter((note) => typeof note === "string");
}

export function unfinishedBlocks({ state, failures, replayed, calls, cost }: State): Block[] {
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
