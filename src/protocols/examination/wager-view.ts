import { troubleWith, whatItDid } from "../../ledger/check.ts";
import type { ExaminedClaim } from "../../ledger/claim.ts";
import { isDue, winnersOf } from "../../ledger/wagers.ts";
import { text } from "../../report/blocks.ts";
import { count, listOf } from "../../report/phrases.ts";
import { shortened } from "../../report/proof-text.ts";
import type { Block } from "../../report/view.ts";

type SettledWager = ExaminedClaim["checks"][number];

const languages = {
  sh: { name: "sh", extension: "sh" },
  node: { name: "javascript", extension: "js" },
  python: { name: "python", extension: "py" },
};

export const fileOf = ({ id, check }: SettledWager) =>
  `check-${id}.${languages[check.language].extension}`;

/** For a verdict's first lines, if any of these claims has a script that waits for permission. */
export function unrunScripts(run: string, claims: readonly ExaminedClaim[]): string[] {
  const waiting = claims.flatMap((claim) => claim.checks.filter((wager) => isDue(wager, claim)));
  if (waiting.length === 0) return [];
  const [were, them] = waiting.length === 1 ? ["was", "it"] : ["were", "them"];
  const command = `tribunal resume ${run} --run-checks`;
  const notRun = `${count(waiting.length, "script")} ${were} not run.`;
  return [`${notRun} Read ${them} in \`tribunal show\`, then run:\n\`${command}\``];
}

/** What a script showed, in a sentence. */
export function wagerNote(wager: SettledWager): string {
  const { seat, side, result, run } = wager;
  const script = `${seat}'s script${side === "against" ? " against it" : ""}`;
  if (!run) return `${script} was not run${result === "vetoed" ? ": it was called unfair" : ""}.`;
  const did = run.ending === "completed" ? `printed "${shortened(run.lastLine)}"` : whatItDid(run);
  const meanings = {
    "author-won": `as ${seat} predicted`,
    uncontested: `as ${seat} predicted`,
    "opponent-won": `as ${listOf(winnersOf(wager))} predicted and ${seat} did not`,
    "self-refuted": `which contradicts ${seat}`,
    vetoed: "but was called unfair",
  };
  const { [result]: meaning = "which settles nothing" }: Partial<Record<string, string>> = meanings;
  return `${script} ${did}, ${meaning}.`;
}

/** A check with its script, every prediction and the real output. */
export function wagerBlocks(wager: SettledWager): Block[] {
  const { seat, side, check, bets, run } = wager;
  const rows: [string, string][] = [
    [`${seat} predicts`, check.expect],
    ...(check.otherwise ? [["If it is wrong", check.otherwise] satisfies [string, string]] : []),
    ...bets.map(({ seat: other, prediction, unfair }): [string, string] =>
      unfair ? [`${other} objects`, unfair] : [`${other} predicts`, prediction ?? ""],
    ),
  ];
  if (run?.base) rows.push(["Before the change", `It ${whatItDid(run.base)}.`]);
  if (run?.ending === "completed") rows.push(["It printed", run.lastLine || "(nothing)"]);
  rows.push(["Result", resultText(wager)]);

  const output = run && run.ending !== "completed" ? `${run.stdout}${run.stderr}`.trim() : "";
  return [
    text(`${seat}'s check ${side} this claim (${fileOf(wager)}):`),
    { kind: "code", text: check.script, language: languages[check.language].name },
    { kind: "facts", rows },
    ...(output ? [{ kind: "code", text: startAndEnd(output) } as const] : []),
  ];
}

/** An error's message may come before its stack or after it. */
function startAndEnd(output: string): string {
  const lines = output.split("\n");
  return (lines.length > 16 ? [...lines.slice(0, 10), "…", ...lines.slice(-5)] : lines).join("\n");
}

function resultText(wager: SettledWager): string {
  const { result, run, seat } = wager;
  const where = run && !run.sandboxed ? " It ran without a sandbox." : "";
  switch (result) {
    case "waiting":
      return "Not run: it waits for permission.";
    case "vetoed":
      return run
        ? `It printed what ${seat} said, but was called unfair.${where}`
        : "Not run: it was called unfair.";
    case "failed-to-run":
    case "inconclusive":
    case "nobody-won":
      return `${(run && troubleWith(run)) ?? "Nobody named that line"}. That settles nothing.${where}`;
    case "author-won":
    case "uncontested":
      return `It printed what ${seat} said.${where}`;
    case "opponent-won":
      return `It printed what ${listOf(winnersOf(wager))} said.${where}`;
    case "self-refuted":
      return `It contradicts its own author, ${seat}.${where}`;
  }
}
