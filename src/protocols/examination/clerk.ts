import type { Hearing } from "../../hearing/hearing.ts";
import { joinPackets, packet } from "../../hearing/relay.ts";
import { applyFindings, withoutChains } from "../../ledger/disputes.ts";
import { idOf, isInPlay, type Ledger } from "../../ledger/ledger.ts";
import { clerkAnswer } from "./answers.ts";
import { governingLines } from "./governing-lines.ts";
import { CLERK } from "./prompts.ts";
import { relayClaim } from "./relay-claims.ts";

interface Positions {
  freeWorded: readonly string[];
  /** Decides on the clerk's proposal that each group is one position. */
  unify(ledger: Ledger, groups: string[][]): Promise<Ledger>;
}

/**
 * Has the clerk say which claims are the same, conflict or are unsupported, and which of the
 * `freeWorded` positions mean the same. Nothing, if the clerk fails.
 */
export async function consultClerk(
  hearing: Hearing,
  ledger: Ledger,
  held?: Positions,
): Promise<Ledger | undefined> {
  const { freeWorded = [] } = held ?? {};
  const clerk =
    hearing.roles.clerk ?? hearing.seats.find(({ kind }) => kind !== "manual") ?? hearing.seats[0];
  const entries = hearing.shuffle("clerk", ledger.entries.filter(isInPlay));
  const claims = entries.map((entry) => relayClaim(hearing, ledger, entry));
  const shuffled = freeWorded.length > 1 ? hearing.shuffle("clerk/positions", freeWorded) : [];
  const positions = new Map(shuffled.map((words, index) => [`p${index + 1}`, words]));
  if (!clerk || claims.length + positions.size === 0) return ledger;

  const holder = (words: string) => ledger.stances.find((s) => s.position === words)?.seat ?? "";
  const answer = await hearing.tryAsk({
    seat: clerk.name,
    step: "clerk",
    task: CLERK,
    background: packet("What governs each quote", await governingLines(hearing, entries)),
    material: joinPackets(
      packet("Claims", claims),
      packet(
        "Positions",
        [...positions].map(([id, words]) => ({
          position: id,
          words: hearing.blind(holder(words), words),
        })),
      ),
    ),
    schema: clerkAnswer(
      claims.map(({ id }) => id),
      [...positions.keys()],
    ),
  });
  if (!answer) {
    const message = `The clerk, ${clerk.name}, failed. No claim could be merged or counted as agreed.`;
    hearing.deviate({ kind: "clerk-failed", seat: clerk.name, message });
    return undefined;
  }

  const ids = (aliases: string[]) => aliases.map((alias) => idOf(ledger, alias));
  const samePositions = withoutChains(answer.samePositions).map((group) =>
    freeWorded.filter((words) => group.some((id) => positions.get(id) === words)),
  );
  return applyFindings((await held?.unify(ledger, samePositions)) ?? ledger, {
    same: answer.same.map(ids),
    conflicts: answer.conflicts.map(ids),
    unsupported: ids(answer.unsupported),
  });
}
