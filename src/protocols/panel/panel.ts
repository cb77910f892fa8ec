import { z } from "zod";
import type { Brief } from "../../brief/brief.ts";
import type { Hearing } from "../../hearing/hearing.ts";
import { hasDisputes } from "../../ledger/disputes.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { limits } from "../../system/limits.ts";
import { hasWaitingCheck, runChecks } from "../examination/settle.ts";
import type { Protocol } from "../protocol.ts";
import { adjudicate } from "./adjudicate.ts";
import { needsRevision } from "./decide.ts";
import { takePositions } from "./positions.ts";
import { findDisputes, holdRound } from "./rounds.ts";
import { TieBreak } from "./split-rule.ts";
import { type PanelRuling, PanelVerdict } from "./verdict.ts";
import { panelAccount } from "./view.ts";

const Rules = z.object({
  maxClaims: z.number(),
  quick: z.boolean(),
  tieBreak: TieBreak.nullable(),
});

export type PanelRules = z.infer<typeof Rules>;

async function hear(hearing: Hearing, brief: Brief, rules: PanelRules): Promise<PanelRuling> {
  const cap = rules.maxClaims;
  const conclude = async (ledger: Ledger, why: string) =>
    adjudicate(await runChecks(hearing, ledger), rules.tieBreak, why);

  let ledger = await takePositions(hearing, brief, cap);
  if (rules.quick && isUnanimous(ledger)) {
    return conclude(ledger, "The positions agreed, and a quick panel stops there.");
  }

  ledger = await findDisputes(hearing, brief, ledger);
  if (!hasDisputes(ledger)) return conclude(ledger, "Nothing decisive was disputed.");

  ledger = await holdRound(hearing, brief, ledger, { round: 1, cap });
  ledger = await runChecks(hearing, ledger);
  if (!needsRevision(ledger)) return conclude(ledger, "Each dispute is cross-examined once.");

  ledger = await holdRound(hearing, brief, ledger, { round: 2, cap });
  return conclude(ledger, "The revision is the last round.");
}

function isUnanimous({ stances }: Ledger): boolean {
  return new Set(stances.map(({ position }) => position)).size === 1;
}

export const panel: Protocol<PanelRules, PanelRuling, PanelVerdict> = {
  Verdict: PanelVerdict,
  account: panelAccount,
  Rules,
  seats: { least: 2, most: limits.seats },
  // Two tries at a position, then two rounds with their wagers; and the clerk.
  mostCalls: (seats) => 6 * seats + 1,
  isOpen: hasWaitingCheck,
  hear,
};
