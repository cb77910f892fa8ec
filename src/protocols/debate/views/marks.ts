import { severityWord } from "../../../ledger/severity.ts";
import { capitalised, listOf } from "../../../report/phrases.ts";
import type { Block } from "../../../report/view.ts";
import type { Marks } from "../item.ts";
import type { Proceedings } from "../verdict.ts";

export const figure = (value = 0) => String(Math.round(value * 10) / 10);

export const marksText = (marks: Marks = {}) =>
  Object.entries(marks)
    .map(([name, mark]) => `${name} ${name === "severity" ? severityWord(mark) : figure(mark)}`)
    .join(", ");

/** Each debater's role and mean marks. */
export function marksTable(
  { debaters }: Proceedings,
  title: string,
  rows: readonly { seat: string; marks: Marks }[],
): Block {
  const names = Object.keys(rows[0]?.marks ?? {});
  return {
    kind: "table",
    columns: [title, "Role", ...names.map(capitalised)],
    rows: rows.map(({ seat, marks }) => [
      seat,
      debaters.find((debater) => debater.seat === seat)?.role ?? "",
      ...names.map((name) => figure(marks[name])),
    ]),
  };
}

/** Who judged, as in "Judged blind by codex". */
export function judgedBy(debate: Proceedings): string {
  const seats = judgesOf(debate);
  if (seats.length === 0) return "With no checked quote, there was nothing to judge.";
  const orders = debate.judgements.some(({ first }) => first) ? ", in both orders" : "";
  return `Judged blind by ${listOf(seats)}${orders}.`;
}

export const judgesOf = ({ judgements }: Proceedings) => [
  ...new Set(judgements.map(({ seat }) => seat)),
];
