import { SMOKE_TEST } from "../hearing/budget.ts";
import type { RunRecord } from "../hearing/record.ts";
import type { Verdict } from "../protocols/catalog.ts";
import { under } from "./blocks.ts";
import { costText, count, tokensText } from "./phrases.ts";
import type { Block, Section } from "./view.ts";

export function recordSection({
  run,
  rounds,
  stopped,
  calls,
  deviations,
  record,
}: Verdict): Section {
  const smokeTests = record.log.filter(({ step }) => step === SMOKE_TEST).length;
  const rows: [string, string][] = [
    ...record.seats.map((seat): [string, string] => [seat.name, seatText(seat)]),
    ["Rounds", `${rounds}. ${stopped}`],
    ["Calls", smokeTests > 0 ? `${calls}, and ${count(smokeTests, "smoke test")}` : String(calls)],
    ["Tokens", calls > 0 ? tokensText(record.tokens) : "none"],
    ["Cost", calls > 0 ? costText(record.cost) : "none"],
    ...record.notes.map((note): [string, string] => ["Note", note]),
    ["Deviations", deviations.length > 0 ? String(deviations.length) : "none"],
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
  const { family, manual, roles, asked, served, calls, tokens, cost } = seat;
  const offices = roles.length > 0 ? roles.filter((role) => role !== "seat") : ["left the run"];
  const model = manual
    ? "answers handed in"
    : `asked for ${asked ?? "its default model"}, ${served.length > 0 ? `${served.join(" and ")} answered` : "not told which answered"}`;
  return [
    manual ? `${family}, as reported by the user` : family,
    ...offices,
    model,
    count(calls, "call"),
    ...(tokens ? [tokensText(tokens), `cost ${costText(cost)}`] : []),
  ].join("; ");
}
