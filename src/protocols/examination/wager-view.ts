import type { ExaminedClaim } from "../../ledger/claim.ts";
import { winnersOf } from "../../ledger/wagers.ts";
import { text } from "../../report/blocks.ts";
import { listOf } from "../../report/phrases.ts";
import type { Block } from "../../report/view.ts";

type SettledWager = ExaminedClaim["checks"][number];

const languages = {
  sh: { name: "sh", extension: "sh" },
  node: { name: "javascript", extension: "js" },
  python: { name: "python", extension: "py" },
};

export const fileOf = ({ id, check }: SettledWager) =>
  `check-${id}.${languages[check.language].extension}`;

export const howToRunChecks = (run: string) =>
  text(`Read the script below, then run: \`tribunal resume ${run} --run-checks\``);

/** A check with its script, every prediction and the real output. */
export function wagerBlocks(wager: SettledWager): Block[] {
  const { seat, side, check, bets, run } = wager;
  const rows: [string, string][] = [
    [`${seat} predicts`, check.expect],
    ...bets.map(({ seat: other, prediction, unfair }): [string, string] =>
      unfair ? [`${other} objects`, unfair] : [`${other} predicts`, prediction ?? ""],
    ),
  ];
  if (run?.ending === "completed") rows.push(["It printed", run.lastLine || "(nothing)"]);
  rows.push(["Result", resultText(wager)]);

  const output =
    run?.ending === "completed" ? "" : `${run?.stdout ?? ""}${run?.stderr ?? ""}`.trim();
  return [
    text(`${seat}'s check ${side} this claim (${fileOf(wager)}):`),
    { kind: "code", text: check.script, language: languages[check.language].name },
    { kind: "facts", rows },
    ...(output ? [{ kind: "code", text: output.split("\n").slice(-8).join("\n") } as const] : []),
  ];
}

function resultText(wager: SettledWager): string {
  const { result, run, seat } = wager;
  const where = run && !run.sandboxed ? " It ran without a sandbox." : "";
  switch (result) {
    case "waiting":
      return "Not run: it waits for permission.";
    case "vetoed":
      return "Not run: it was called unfair, and nobody took the wager.";
    case "failed-to-run": {
      const endings = { timeout: "It timed out", overflowed: "It printed too much" };
      const how =
        run?.ending === "timeout" || run?.ending === "overflowed"
          ? endings[run.ending]
          : "It crashed";
      return `${how}, which settles nothing.${where}`;
    }
    case "author-won":
    case "opponent-won":
      return `${listOf(winnersOf(wager))} won the wager.${where}`;
    case "nobody-won":
      return `Neither side was right.${where}`;
    case "uncontested":
      return `Passed, uncontested. With no opponent, that is less than verified.${where}`;
    case "self-refuted":
      return `It contradicts its own author, ${seat}.${where}`;
  }
}
