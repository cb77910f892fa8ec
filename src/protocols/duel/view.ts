import { aside, evidence, quote, section, text, under } from "../../report/blocks.ts";
import { gistOf, mainPlace } from "../../report/gist.ts";
import { renderMarkdown } from "../../report/markdown.ts";
import { count, listOf } from "../../report/phrases.ts";
import { readMarkdown } from "../../report/read-markdown.ts";
import type { Account, Block, ClaimBlock } from "../../report/view.ts";
import { isOpen } from "./claims.ts";
import type { DuelClaim, DuelVerdict, Exchange, Objection } from "./verdict.ts";

const moveWords = { concede: "Conceded", defend: "Defended", "leave-open": "Left open" };

export function duelAccount(verdict: DuelVerdict): Account {
  const { answer, originalAnswer, mostUsefulChange, exchanges, defender, claims } = verdict;
  const isRevised = answer !== originalAnswer;
  const doubts = doubtsOf(verdict);
  const listed = claims.map(claimBlock);
  const result = [
    ...section("Most useful change", mostUsefulChange ? [text(mostUsefulChange)] : []),
    ...section("Still uncertain", doubts, "Neither side named anything. That is no proof."),
  ];
  const account: Account = {
    title: "Duel",
    headline: `${isRevised ? "Revised" : "Unchanged"} after ${count(exchanges.length, "exchange")}.`,
    tone: claims.some(({ status }) => status === "unresolved") ? "caution" : "neutral",
    basis: `${tally(verdict)} The defender, ${defender}, wrote the result, and there was no third judge.`,
    lead: readMarkdown(answer),
    revisions: [originalAnswer, ...exchanges.map((exchange) => exchange.answer)],
    digest: [...listed.map(gistOf), ...under("Still uncertain", doubts)],
    sections: [
      ...section("Claims", listed),
      ...result,
      ...section("Exchanges", exchanges.flatMap(exchangeBlocks)),
      ...section("How it was made", [provenance(verdict)]),
    ],
  };

  // final.md is for passing on, so it opens with the answer and leaves the exchanges out.
  const made = [provenance(verdict), text(account.basis), ...verdict.warnings.map(text)];
  const final = renderMarkdown({
    ...account,
    ...{ headline: "Final answer", basis: "", question: "", warnings: [] },
    sections: [
      ...section("Claims", listed.map(gistOf)),
      ...result,
      ...section("How it was made", made),
    ],
  });
  return {
    ...account,
    files: { "final.md": { text: final }, "answer.md": { text: `${answer.trimEnd()}\n` } },
  };
}

function tally({ exchanges }: DuelVerdict): string {
  const material = exchanges.flatMap(({ objections }) => objections).filter((o) => o.material);
  if (material.length === 0) return "The critic raised no material objection.";
  const settled = (move: string) => material.filter((o) => !isOpen(o) && o.response?.move === move);
  const fates = {
    conceded: settled("concede"),
    defended: settled("defend"),
    open: material.filter(isOpen),
  };
  const parts = Object.entries(fates).flatMap(([fate, { length }]) =>
    length ? `${length} ${fate}` : [],
  );
  return `${count(material.length, "material objection")}: ${listOf(parts)}.`;
}

function claimBlock({ id, status, claim, reason, citations }: DuelClaim): ClaimBlock {
  const heading = [status, ...mainPlace(citations)];
  const blocks = evidence(citations);
  return { kind: "claim", id, status, heading, text: claim, notes: [reason], byline: [], blocks };
}

/** The defender's own list, and what code knows to be open whatever that list says. */
function doubtsOf({ uncertain, claims, exchanges }: DuelVerdict): Block[] {
  const unresolved = claims.filter(({ status }) => status === "unresolved");
  const unattached = exchanges
    .flatMap(({ objections }) => objections)
    .filter((o) => o.material && isOpen(o) && !unresolved.some(({ id }) => o.against.includes(id)));
  const latest = exchanges.at(-1)?.objections ?? [];
  const items = [
    ...uncertain,
    ...unresolved.map(({ id, claim }) => `${id} is unresolved: ${claim}`),
    ...unattached.map(({ id, objection }) => `${id} was left open: ${objection}`),
    ...(latest.some(({ material }) => material)
      ? ["The critic has not seen the last defence."]
      : []),
  ];
  return items.length > 0 ? [{ kind: "list", items }] : [];
}

function exchangeBlocks({ assessment, objections }: Exchange, index: number): Block[] {
  return under(`Exchange ${index + 1}`, [
    ...(assessment ? [quote(assessment, "the critic")] : []),
    ...(objections.length > 0 ? objections.map(objectionBlock) : [aside("No objection.")]),
  ]);
}

function objectionBlock(raised: Objection): Block {
  const { id, objection, against, material, settledBy, response } = raised;
  const stands = isOpen(raised);
  return {
    kind: "claim",
    id,
    status: statusOf(raised),
    text: objection,
    byline: [
      against.length > 0 ? `against ${listOf(against)}` : "against no single claim",
      ...(material ? [] : ["not material"]),
    ],
    blocks: [
      response ? text(`${moveWords[response.move]}: ${response.reason}`) : aside("Not answered."),
      ...evidence(response?.citations ?? []),
      ...(stands && settledBy ? [text(`What would settle it: ${settledBy}`)] : []),
    ],
  };
}

function statusOf(raised: Objection): ClaimBlock["status"] {
  if (raised.response?.move === "concede") return "conceded";
  return raised.material && isOpen(raised) ? "unresolved" : "open";
}

function provenance({ defender, critic, exchanges, roundsAsked, stopped }: DuelVerdict): Block {
  const source = critic.pasted ? "the user" : "its API or CLI";
  const model = critic.model ? `${critic.model}, as reported by ${source}` : "unknown";
  const rows: [string, string][] = [
    ["Defender", defender],
    ["Critic", critic.pasted ? "supplied by the user, and unverified" : critic.seat],
    ["Critic model", model],
    ["Exchanges", `${exchanges.length} completed, of ${roundsAsked} asked for. ${stopped}`],
  ];
  return { kind: "facts", rows };
}
