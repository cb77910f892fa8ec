import type { Hearing } from "../../hearing/hearing.ts";
import { numbered, packet } from "../../hearing/relay.ts";
import type { CheckedCitation } from "../../ledger/citation.ts";
import type { Wager } from "../../ledger/claim.ts";
import { assignAliases, isBy, type Ledger, lead } from "../../ledger/ledger.ts";
import { proofOf } from "../../ledger/proof.ts";
import { type Doubt, doubtsOf, enterSecondLook, NO_REPLY } from "../../ledger/second-look.ts";
import { secondLookAnswer } from "./answers.ts";
import { withCheckedCitations } from "./check-citations.ts";
import { secondLookTask } from "./prompts.ts";
import { runChecks } from "./settle.ts";

/**
 * Runs the first round's scripts, and lets each seat mend its own slips, once. The claims that are
 * left are then ready to be relayed. With `ofChange`, a seat may call a defect older than it.
 */
export async function takeSecondLook(
  hearing: Hearing,
  before: Ledger,
  { ofChange = false } = {},
): Promise<Ledger> {
  let ledger = await runChecks(hearing, before);
  const hasLooked = (seat: string) =>
    ledger.entries.some((entry) => isBy(entry, seat) && lead(entry).secondLook);
  const open = doubtsOf(ledger).filter(({ entry }) => !lead(entry).secondLook);
  const looks = ledger.seats
    .map(({ name }) => ({ seat: name, doubts: open.filter(({ entry }) => isBy(entry, name)) }))
    .filter(({ seat, doubts }) => doubts.length > 0 && !hasLooked(seat));

  const task = looks.length > 0 ? secondLookTask(ofChange, await hearing.machine()) : "";
  const answers = await hearing.tryAskAll(
    looks.map(({ seat, doubts }) => {
      const items = doubts.map(relayDoubt);
      const ids = items.map(({ id }) => id);
      const material = packet("Your claims whose evidence failed", items);
      return { seat, step: "second-look", task, material, schema: secondLookAnswer(ids, ofChange) };
    }),
  );

  const replies = new Map<Doubt, typeof NO_REPLY | undefined>();
  for (const [index, { doubts }] of looks.entries()) {
    const items = await withCheckedCitations(hearing, answers[index]?.items ?? []);
    for (const [at, doubt] of doubts.entries()) {
      replies.set(
        doubt,
        items.findLast(({ id }) => id === itemId(at)),
      );
    }
  }
  for (const doubt of open) ledger = enterSecondLook(ledger, doubt, replies.get(doubt) ?? NO_REPLY);
  ledger = await runChecks(hearing, ledger);
  return assignAliases(ledger, (ids) => hearing.shuffle("aliases/0", ids));
}

const itemId = (index: number) => `k${index + 1}`;

function relayDoubt({ entry, quotes, script }: Doubt, index: number) {
  const { claim, scenario } = lead(entry);
  return {
    id: itemId(index),
    claim,
    scenario,
    failedQuotes: quotes.length > 0 ? quotes.map(relayFailedQuote) : undefined,
    ...(script && relayTrial(script)),
  };
}

function relayFailedQuote({ path, lines, quote, note, nearest, excerpt }: CheckedCitation) {
  return { path, lines, quote, problem: note, realLines: numbered(nearest ?? excerpt) };
}

function relayTrial(wager: Wager) {
  const { result, before, after, cause } = proofOf(wager);
  const problem =
    result === "already-there"
      ? "It prints the same line before the change"
      : "It printed your line for a false claim";
  return {
    check: wager.check,
    problem: `${cause ?? problem}.`,
    printedBeforeTheChange: before,
    printed: after,
    stdout: wager.run?.stdout,
    stderr: wager.run?.stderr,
  };
}
