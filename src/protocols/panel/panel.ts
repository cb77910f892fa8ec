import { z } from "zod";
import type { Brief } from "../../brief/brief.ts";
import type { Hearing } from "../../hearing/hearing.ts";
import { hasDisputes } from "../../ledger/disputes.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { limits } from "../../system/limits.ts";
import { refuseUnseen } from "../examination/amend.ts";
import { takeSecondLook } from "../examination/second-look.ts";
import { hasWaitingCheck, runChecks } from "../examination/settle.ts";
import type { Protocol } from "../protocol.ts";
import { adjudicate } from "./adjudicate.ts";
import { panelAlternatives } from "./alternatives.ts";
import { amendPanel } from "./amend.ts";
import { needsRevision } from "./decide.ts";
import { type Matter, mattersOf, Subquestion } from "./matter.ts";
import { takePositions } from "./positions.ts";
import { findDisputes, holdRound } from "./rounds.ts";
import { combineRulings, hearingOf } from "./several.ts";
import { TieBreak } from "./split-rule.ts";
import { type PanelRuling, PanelVerdict } from "./verdict.ts";
import { panelAccount } from "./view.ts";

const Rules = z.object({
  maxClaims: z.number(),
  quick: z.boolean(),
  tieBreak: TieBreak.nullable(),
  /** Where the brief numbers several. */
  questions: z.array(Subquestion).optional(),
});

export type PanelRules = z.infer<typeof Rules>;

async function hear(hearing: Hearing, brief: Brief, rules: PanelRules): Promise<PanelRuling> {
  const matters = mattersOf(brief, rules.questions);
  const opened = await takePositions(hearing, matters, rules.maxClaims);

  const answered: (PanelRuling & Subquestion)[] = [];
  for (const [at, { matter, ledger }] of opened.entries()) {
    const asked = rules.questions?.[at];
    if (!asked) return argue(hearing, matter, ledger, rules);
    const own = hearingOf(hearing, asked.id, answered);
    answered.push({ ...asked, ...(await argue(own, matter, ledger, rules)) });
  }
  return combineRulings(answered);
}

/** Takes one matter from the seats' first positions to its ruling. */
async function argue(hearing: Hearing, matter: Matter, opening: Ledger, rules: PanelRules) {
  const { maxClaims: cap, tieBreak } = rules;
  const conclude = async (ledger: Ledger, stopped: string) =>
    adjudicate(await runChecks(hearing, ledger), { tieBreak, hasFiles: hearing.hasFiles }, stopped);

  let ledger = await takeSecondLook(hearing, opening);
  if (rules.quick && isUnanimous(ledger)) {
    return conclude(ledger, "The positions agreed, and a quick panel stops there.");
  }

  ledger = await findDisputes(hearing, matter, ledger);
  if (!hasDisputes(ledger)) return conclude(ledger, "Nothing decisive was disputed.");

  ledger = await holdRound(hearing, matter, ledger, { round: 1, cap });
  ledger = await runChecks(hearing, ledger);
  if (!needsRevision(ledger)) return conclude(ledger, "Each dispute is cross-examined once.");

  ledger = await holdRound(hearing, matter, ledger, { round: 2, cap });
  return conclude(ledger, "The revision is the last round.");
}

function isUnanimous({ stances }: Ledger): boolean {
  return new Set(stances.map(({ position }) => position)).size === 1;
}

export const panel: Protocol<PanelRules, PanelRuling, PanelVerdict> = {
  Verdict: PanelVerdict,
  account: panelAccount,
  alternatives: panelAlternatives,
  Rules,
  seats: { least: 2, most: limits.seats },
  // Two tries at the positions. Then, for each question, the clerk and each seat's second look,
  // its word on a merger, and two rounds with their wagers.
  mostCalls: (seats, { questions }) => 2 * seats + (questions?.length || 1) * (6 * seats + 1),
  isOpen: hasWaitingCheck,
  hear,
  amending: {
    // For each question, the round and its wagers.
    mostCalls: (seats, { questions }) => 2 * seats * (questions?.length || 1),
    refuse: refuseUnseen,
    hear: amendPanel,
  },
};
