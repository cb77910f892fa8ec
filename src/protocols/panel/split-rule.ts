import { z } from "zod";
import type { Brief } from "../../brief/brief.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { holdersOf, spellingOf, UNDECIDED } from "../../ledger/positions.ts";
import { TribunalError } from "../../system/error.ts";
import { optionFor } from "./matter.ts";

export const TieBreak = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("majority") }),
  z.object({ kind: z.literal("prefer"), position: z.string() }),
]);

export type TieBreak = z.infer<typeof TieBreak>;

/** The rule that code can apply, from the flag or else the brief. A brief's prose is no rule. */
export function readTieBreak(flag: string | undefined, brief: Brief): TieBreak | null {
  const rule = (flag ?? brief.tieRule ?? "").replace(/^[`\s]+|[`\s.]+$/g, "");
  if (/^majority$/i.test(rule)) return { kind: "majority" };

  const preferred = /^prefer\s*:\s*(.+)$/i.exec(rule)?.[1];
  if (!preferred) {
    if (flag === undefined) return null;
    const next = "Use majority or prefer:POSITION.";
    throw new TribunalError("usage", `"${flag}" is no tie-break.`, next);
  }
  const option = optionFor(brief, preferred);
  const isClosed = brief.options.length > 0 && !brief.openOptions;
  if (option === UNDECIDED || (isClosed && !option)) {
    const next = `Prefer one of: ${(brief.options.length > 0 ? brief.options : ["yes", "no"]).join(", ")}.`;
    throw new TribunalError("usage", `The position "${preferred}" can never win.`, next);
  }
  return { kind: "prefer", position: option ?? preferred };
}

/** The one place where heads may be counted. */
export function breakTie(ledger: Ledger, rule: TieBreak, standing: string[]): string | undefined {
  if (rule.kind === "prefer") {
    const spelling = spellingOf(rule.position);
    const meant = spellingOf(ledger.synonyms.get(spelling) ?? spelling);
    return standing.find((position) => spellingOf(position) === meant);
  }
  const heads = (position: string) => holdersOf(ledger, position).length;
  return standing.find((a) => standing.every((b) => a === b || heads(a) > heads(b)));
}
