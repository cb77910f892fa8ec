import { COMMITS_FILE } from "../../evidence/change/change.ts";
import { rulePath } from "../../evidence/change/rule-files.ts";
import { EXTRAS } from "../../evidence/snapshot/alias.ts";
import { type CheckedCitation, hasPassed } from "../../ledger/citation.ts";
import type { Move } from "../../ledger/claim.ts";
import type { Entry, Ledger } from "../../ledger/ledger.ts";
import { latestMoves } from "../../ledger/moves.ts";
import type { Proof } from "../../ledger/proof.ts";
import { lineOf } from "../../ledger/wagers.ts";

const DESCRIPTIONS = [`${EXTRAS}/brief.md`, `${EXTRAS}/${COMMITS_FILE}`];

const DOCS_AND_TESTS = [
  /(^|\/)(docs?|documentation|tests?|specs?|__tests__|e2e)\//i,
  /\.(mdx?|markdown|rst|adoc|txt)$|(^|\/)(readme|changelog|changes|history|news)$/i,
  /(^|[/._-])(tests?|specs?)[._-][^/]*$|[a-z](Tests?|Spec)\.\w+$/,
];

/** Whether it quotes the change's description, a commit message, a rule, a doc or a test. */
function showsIntent(citation: CheckedCitation): boolean {
  const { path, removed } = citation;
  if (!hasPassed(citation) || removed) return false;
  if (path.startsWith(`${EXTRAS}/`))
    return DESCRIPTIONS.includes(path) || path.startsWith(rulePath(""));
  return DOCS_AND_TESTS.some((kind) => kind.test(path));
}

/** Why a finding is still open to doubt though a script showed it, if an attack on it holds. */
export function objectionToProof(ledger: Ledger, entry: Entry, proof: Proof): string | undefined {
  const wagers = ledger.wagers.filter(({ claim }) => claim === entry.id);
  const bets = wagers.filter(({ side }) => side === "for").flatMap((wager) => wager.bets);
  const counters = wagers.filter((w) => w.side === "against" && lineOf(w) === "expect");
  const objectionOf = ({ seat, ground = "wrong", citations }: Move): string | false => {
    switch (ground) {
      case "minor":
        return `${seat} says that it is too minor to block the change.`;
      case "intended":
        return citations.some(showsIntent) && `${seat} quotes words that say it is intended.`;
      case "old":
        return proof.result !== "introduced" && `${seat} says that it is older than the change.`;
      case "wrong":
        if (bets.some((bet) => bet.seat === seat && bet.unfair)) {
          return `${seat} says that the script is unfair.`;
        }
        return counters.some((w) => w.seat === seat) && `${seat}'s script speaks against it.`;
    }
  };
  const attacks = latestMoves(entry).filter(({ move }) => move === "attack");
  return attacks.map(objectionOf).find((objection) => objection !== false);
}
