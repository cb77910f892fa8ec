import type { Hearing } from "../../hearing/hearing.ts";
import { relayEvidence } from "../../hearing/relay.ts";
import type { Flag, Wager } from "../../ledger/claim.ts";
import { aliasOf, citationsOf, type Entry, type Ledger, statementBy } from "../../ledger/ledger.ts";
import { speakerOf } from "../../ledger/status.ts";
import { stakeOf } from "../../ledger/wagers.ts";

const doubts: Record<Flag, string> = {
  struck: "One of its quotes was not in the file.",
  unsupported: "The clerk found that its lines do not show it.",
  stale: "The lines that it quotes have changed since it was made.",
  "past-cap": "It was made past the limit on claims.",
};

const wordsFor = (ledger: Ledger, entry: Entry, reader = "") =>
  statementBy(entry, reader) ?? speakerOf(ledger, entry);

/** A claim as a reader sees it: word for word, and with nothing of its author. */
export function relayClaim(hearing: Hearing, ledger: Ledger, entry: Entry, reader?: string) {
  const statement = wordsFor(ledger, entry, reader);
  const blind = (words: string) => hearing.blind(statement.seat, words);
  return {
    id: aliasOf(ledger, entry),
    claim: blind(statement.claim),
    scenario: statement.scenario && blind(statement.scenario),
    severity: statement.severity,
    basis: statement.basis,
    ...relayEvidence(citationsOf(entry)),
  };
}

/** The same, with what a seat needs in order to answer it. */
export function relayDisputed(hearing: Hearing, ledger: Ledger, entry: Entry, reader?: string) {
  const { seat, position, decisive, confidence, falsifier } = wordsFor(ledger, entry, reader);
  return {
    ...relayClaim(hearing, ledger, entry, reader),
    position: position && hearing.blind(seat, position),
    decisive,
    confidence,
    falsifier: hearing.blind(seat, falsifier),
    doubt: entry.flags.map((flag) => doubts[flag]).join(" ") || undefined,
  };
}

export function relayCheck(hearing: Hearing, ledger: Ledger, wager: Wager, reader: string) {
  const { language, script, expect, otherwise } = wager.check;
  return {
    check: {
      language,
      script: hearing.blind(wager.seat, script),
      expect,
      otherwise: otherwise ?? undefined,
    },
    atStake: stakeOf(ledger, wager, reader).map((entry) => aliasOf(ledger, entry)),
  };
}
