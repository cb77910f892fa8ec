import type { Check } from "./check.ts";
import { type CheckedCitation, hasFailed, hasPassed } from "./citation.ts";
import type { SecondLook, Wager } from "./claim.ts";
import { amend, type Entry, type Ledger, lead, proposeCheck, quoteFlags } from "./ledger.ts";
import { proofOf, showsDefect } from "./proof.ts";
import { amendWager, checkFor } from "./wagers.ts";

/** What is amiss with a claim's own evidence. Claims are not merged yet, so it has one author. */
export interface Doubt {
  entry: Entry;
  quotes: CheckedCitation[];
  script?: Wager;
}

export function doubtsOf(ledger: Ledger): Doubt[] {
  return ledger.entries.flatMap((entry) => {
    const { decisive, citations, old } = lead(entry);
    const quotes = decisive && !entry.flags.includes("past-cap") ? citations.filter(hasFailed) : [];
    const wager = checkFor(ledger, entry);
    const proof = proofOf(wager);
    const isSound = !wager?.run || showsDefect(proof) || (old && proof.result === "already-there");
    if (isSound && quotes.length === 0) return [];
    return [{ entry, quotes, script: isSound ? undefined : wager }];
  });
}

export interface Reply extends Omit<SecondLook, "first"> {
  citations: CheckedCitation[];
  check: Check | null;
}

export const NO_REPLY: Reply = { move: "unanswered", reason: "", citations: [], check: null };

/** New citations take the place of those that did not pass, and a new script that of a bad one. */
export function enterSecondLook(ledger: Ledger, { entry, script }: Doubt, reply: Reply): Ledger {
  const { move, reason, check } = reply;
  const made = lead(entry);
  const first = { citations: made.citations, check: script?.check, run: script?.run };
  const isNew = (a: CheckedCitation) =>
    !made.citations.some((b) => hasPassed(b) && a.path === b.path && a.lines === b.lines);
  const citations =
    reply.citations.length > 0
      ? [...reply.citations.filter(isNew), ...made.citations.filter(hasPassed)]
      : made.citations;
  const next = amend(ledger, entry.id, () => ({
    statements: [
      {
        ...made,
        citations,
        ...(move === "old" && { old: true }),
        secondLook: { move, reason, first },
      },
    ],
    flags: quoteFlags(citations),
  }));

  if (!check || move === "withdraw") return next;
  if (script) return amendWager(next, script.id, () => ({ check, run: undefined }));
  // A script that nothing is wrong with is evidence, and stays.
  if (checkFor(next, entry)) return next;
  const { id, seat } = made;
  return proposeCheck(next, { seat, round: 0, claim: id, statement: id, side: "for", check });
}
