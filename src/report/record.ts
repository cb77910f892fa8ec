import { basename } from "node:path";
import { SMOKE_TEST } from "../hearing/budget.ts";
import type { RunRecord } from "../hearing/record.ts";
import type { AnyVerdict } from "../hearing/verdict.ts";
import { under } from "./blocks.ts";
import { costText, count, listOf, tokensText } from "./phrases.ts";
import type { Block, Section } from "./view.ts";

export function recordSection({
  run,
  rounds,
  stopped,
  calls,
  deviations,
  record,
}: AnyVerdict): Section {
  const smokeTests = record.log.filter(({ step }) => step === SMOKE_TEST).length;
  const rows: [string, string][] = [
    ["Project", subjectOf(record)],
    ...record.seats.map((seat): [string, string] => [seat.name, seatText(seat)]),
    ["Rounds", `${rounds}. ${stopped}`],
    ["Calls", smokeTests > 0 ? `${calls}, and ${count(smokeTests, "smoke test")}` : String(calls)],
    ["Tokens", calls > 0 ? tokensText(record.tokens) : "none"],
    ["Cost", calls > 0 ? costText(record.cost) : "none"],
    ...record.notes.map((note): [string, string] => ["Note", note]),
    ["Run", run],
  ];
  const items = deviations.flatMap(({ message, seat, claims = [] }) => [
    message,
    ...claims.map((claim) => `Set aside with ${seat}: ${claim}`),
  ]);
  const list: Block[] = items.length > 0 ? [{ kind: "list", items }] : [];
  return { title: "Record", blocks: [{ kind: "facts", rows }, ...under("Deviations", list)] };
}

function seatText(seat: RunRecord["seats"][number]): string {
  const { family, manual, roles, calls, tokens, cost } = seat;
  const offices = roles.length > 0 ? roles.filter((role) => role !== "seat") : ["left the run"];
  return [
    manual ? `${family}, as reported by the user` : family,
    ...offices,
    manual ? "answers handed in" : modelText(seat),
    count(calls, "call"),
    ...(tokens ? [tokensText(tokens), `cost ${costText(cost)}`] : []),
  ].join("; ");
}

function modelText({ asked, served }: RunRecord["seats"][number]): string {
  if (served.length === 0) return asked ? `asked for ${asked}, not confirmed` : "model unknown";
  const other = asked && served.some((model) => model !== asked) ? ` (asked for ${asked})` : "";
  return `model ${listOf(served)}${other}`;
}

/** As in "shop, branch main, commit 1a2b3c4". A report is passed on, so it holds no whole path. */
export function subjectOf({ project, branch, commit, base }: RunRecord): string {
  return [
    basename(project) || project,
    branch && `branch ${branch}`,
    commit && `commit ${commit.slice(0, 7)}`,
    base && base !== commit && `base ${base.slice(0, 7)}`,
  ]
    .filter(Boolean)
    .join(", ");
}

export function spendingText({ calls, record: { cost } }: AnyVerdict): string {
  const isPriced = calls > 0 && cost.usd !== null;
  return `${count(calls, "call")}${isPriced ? `, ${costText(cost)}` : ""}`;
}
