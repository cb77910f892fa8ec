import { z } from "zod";
import type { Brief } from "../../brief/brief.ts";
import type { Hearing } from "../../hearing/hearing.ts";
import { weighEvidence } from "../../ledger/citation.ts";
import type { Protocol } from "../protocol.ts";
import { liveClaims } from "./claims.ts";
import { holdExchange, openBout, sidesOf } from "./exchange.ts";
import type { Bout } from "./packets.ts";
import { type DuelRuling, DuelVerdict } from "./verdict.ts";
import { duelAccount } from "./view.ts";

const Rules = z.object({
  rounds: z.number(),
  /** Null has the defender draft one. */
  answer: z.string().nullable(),
});

export type DuelRules = z.infer<typeof Rules>;

async function hear(hearing: Hearing, _: Brief, rules: DuelRules): Promise<DuelRuling> {
  let bout = await openBout(hearing, rules.answer);
  for (;;) {
    bout = await holdExchange(hearing, bout);
    hearing.show(bout.claims);
    const stopped = whyStop(bout, rules.rounds);
    if (stopped) return conclude(hearing, bout, rules, stopped);
  }
}

function whyStop({ exchanges, missingEvidence }: Bout, limit: number): string | undefined {
  const latest = exchanges.at(-1);
  if (latest?.objections.every(({ material }) => !material)) {
    return "The critic had no material objection left.";
  }
  if (missingEvidence) return `Going on needs evidence that nobody has: ${missingEvidence}`;
  return exchanges.length >= limit ? "The limit on rounds was reached." : undefined;
}

function conclude(hearing: Hearing, bout: Bout, rules: DuelRules, stopped: string): DuelRuling {
  const { missingEvidence: _, critic: seat, ...found } = bout;
  const pasted = sidesOf(hearing).critic.kind === "manual";
  // The label of `manual:LABEL` is all that the user has said of its model.
  const model = (pasted ? /:(.+)/.exec(seat)?.[1] : hearing.servedBy(seat)) ?? null;
  const unverified = "The critique was supplied by the user, and its source is unverified.";
  return {
    outcome: "reported",
    ...found,
    critic: { seat, model, pasted },
    roundsAsked: rules.rounds,
    warnings: [...(pasted ? [unverified] : []), ...misquoted(bout), ...unmended(bout)],
    rounds: bout.exchanges.length,
    stopped,
  };
}

function misquoted({ claims }: Bout): string[] {
  const failed = liveClaims(claims).filter(
    ({ citations }) => weighEvidence(citations) === "failed",
  );
  const ids = failed.map(({ id }) => id).join(", ");
  return ids ? [`The answer rests on quotes that are not in the files: see ${ids}.`] : [];
}

function unmended({ originalAnswer, exchanges }: Bout): string[] {
  const answers = [originalAnswer, ...exchanges.map(({ answer }) => answer)];
  const ids = exchanges
    .filter((_, index) => answers.slice(index).every((answer) => answer === answers[index]))
    .flatMap(({ objections }) => objections)
    .filter(({ material, response }) => material && response?.move === "concede")
    .map(({ id }) => id)
    .join(", ");
  return ids ? [`The defender conceded ${ids}, but did not change the answer.`] : [];
}

export const duel: Protocol<DuelRules, DuelRuling, DuelVerdict> = {
  Verdict: DuelVerdict,
  account: duelAccount,
  alternatives: ({ answer, claims }) => [
    { name: "The final answer", isChosen: true, reasons: claims, said: [answer] },
  ],
  Rules,
  // The defender, then the critic.
  seats: { least: 2, most: 2 },
  mostCalls: (_, { rounds }) => 1 + 2 * rounds,
  untested: ({ sitting }) => sitting.slice(1),
  hear,
};
