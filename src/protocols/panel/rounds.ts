import { z } from "zod";
import type { Hearing } from "../../hearing/hearing.ts";
import { disputePositions } from "../../ledger/disputes.ts";
import { amend, enterClaims, isBy, isDecisive, type Ledger } from "../../ledger/ledger.ts";
import { hasMoved } from "../../ledger/moves.ts";
import {
  heldPositions,
  nameOfPosition,
  reservedPositions,
  takeStance,
} from "../../ledger/positions.ts";
import { listClaims } from "../../ledger/status.ts";
import { checkFor } from "../../ledger/wagers.ts";
import { ClaimAnswer } from "../examination/answers.ts";
import { consultClerk } from "../examination/clerk.ts";
import { examine } from "../examination/cross-examine.ts";
import { takeWagers } from "../examination/settle.ts";
import type { Matter } from "./matter.ts";
import { checkClaims, stanceFields } from "./positions.ts";
import { CROSS_EXAMINATION, REVISION } from "./prompts.ts";
import { mergePositions } from "./same-position.ts";

const rounds = {
  1: { round: 1, step: "cross-examination", task: CROSS_EXAMINATION },
  2: { round: 2, step: "revision", task: REVISION },
};

export async function findDisputes(
  hearing: Hearing,
  matter: Matter,
  ledger: Ledger,
): Promise<Ledger> {
  // A seat's own answer may be an option in other words, but two options are never one.
  const fixed = [...reservedPositions, ...(matter.isClosed ? matter.options : [])];
  const isOption = (position: string) => matter.options.includes(position);
  const optionFirst = (group: string[]) => [
    ...group.filter(isOption),
    ...group.filter((p) => !isOption(p)),
  ];
  const mergeable = (groups: string[][]) =>
    groups.filter((group) => group.filter(isOption).length < 2).map(optionFirst);
  const freeWorded = heldPositions(ledger).filter((position) => !fixed.includes(position));
  const sorted = await consultClerk(hearing, ledger, {
    freeWorded,
    unify: (held, groups) => mergePositions(hearing, held, mergeable(groups)),
  });
  const disputed = disputePositions(sorted ?? ledger, { clerkFailed: !sorted });
  hearing.show(listClaims(disputed, { pending: true }));
  return disputed;
}

/** Cross-examination or revision: moves, then each seat's position now, then wagers on new checks. */
export async function holdRound(
  hearing: Hearing,
  matter: Matter,
  before: Ledger,
  { round, cap }: { round: 1 | 2; cap: number },
): Promise<Ledger> {
  const { ledger, answers } = await examine(hearing, before, {
    ...rounds[round],
    schema: (moves) => moves.extend(roundFields(matter)),
  });
  return enterStances(hearing, ledger, answers, { round, cap });
}

/** What a panel's seat says in a later round, beside its moves. */
export const roundFields = (matter: Matter) => ({
  newClaims: z.array(ClaimAnswer).default([]),
  ...stanceFields(matter),
});

type Stated = z.infer<z.ZodObject<ReturnType<typeof roundFields>>>;

export async function enterStances(
  hearing: Hearing,
  before: Ledger,
  answers: readonly [seat: string, answer: Stated][],
  { round, cap }: { round: number; cap: number },
): Promise<Ledger> {
  let ledger = before;
  for (const [seat, { position, recommendation, newClaims: claims }] of answers) {
    ledger = takeStance(ledger, { seat, round, position, recommendation });
    const drafts = await checkClaims(hearing, claims, nameOfPosition(ledger, position));
    ledger = stakeNewClaims(enterClaims(ledger, { seat, round, cap }, drafts), seat, round);
  }
  return takeWagers(hearing, ledger, round);
}

/** No clerk sees a new claim. If it is decisive and has a check, it faces what its author attacked. */
function stakeNewClaims(ledger: Ledger, seat: string, round: number): Ledger {
  const attacked = ledger.entries.filter((e) => isDecisive(e) && hasMoved(e, seat, "attack"));
  const conflicts = attacked.map(({ id }) => id);
  return ledger.entries
    .filter((e) => e.round === round && isBy(e, seat) && isDecisive(e) && checkFor(ledger, e))
    .reduce((staked, { id }) => amend(staked, id, () => ({ conflicts })), ledger);
}
