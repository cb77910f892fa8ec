import type { Hearing } from "../../hearing/hearing.ts";
import { relayEvidence } from "../../hearing/relay.ts";
import { weighEvidence } from "../../ledger/citation.ts";
import { withCheckedCitations } from "../examination/check-citations.ts";
import type { ReasonAnswer } from "./answers.ts";
import type { Label, Reason } from "./verdict.ts";

/** A member, and the label of its candidate. */
export interface Member {
  id: Label;
  seat: string;
}

/** Checks a member's reasons, and adds them to those so far. */
export async function enterReasons(
  hearing: Hearing,
  earlier: readonly Reason[],
  { id, seat, round }: Member & { round: number },
  given: readonly ReasonAnswer[],
): Promise<Reason[]> {
  const added = (await withCheckedCitations(hearing, given)).map(
    (reason, index): Reason => ({
      id: `R${earlier.length + index + 1}`,
      seats: [seat],
      ...reason,
      status: weighEvidence(reason.citations) === "failed" ? "dropped" : "open",
      round,
      moves: [],
      candidate: id,
    }),
  );
  return [...earlier, ...added];
}

export function withdrawReasons(
  reasons: readonly Reason[],
  seat: string,
  withdrawn: readonly { id: string; reason: string }[],
): Reason[] {
  return reasons.map((claim) => {
    const reason = withdrawn.find(({ id }) => id === claim.id)?.reason;
    if (reason === undefined) return claim;
    const moves: Reason["moves"] = [{ seat, round: 2, move: "withdraw", reason, citations: [] }];
    return { ...claim, status: "overturned", moves };
  });
}

/** The reasons for a candidate that were neither dropped nor withdrawn. */
export function reasonsFor(reasons: readonly Reason[], label: Label): Reason[] {
  return reasons.filter(({ candidate, status }) => candidate === label && status === "open");
}

export function relayReasons(hearing: Hearing, reasons: readonly Reason[], { id, seat }: Member) {
  return reasonsFor(reasons, id).map((reason) => ({
    id: reason.id,
    claim: hearing.blind(seat, reason.claim),
    criterion: reason.criterion,
    ...relayEvidence(reason.citations),
  }));
}
