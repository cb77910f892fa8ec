import { z } from "zod";
import { Words } from "../../hearing/answer-schema.ts";
import type { Hearing } from "../../hearing/hearing.ts";
import {
  assignAliases,
  type Draft,
  emptyLedger,
  enterClaims,
  type Ledger,
} from "../../ledger/ledger.ts";
import { listClaims } from "../../ledger/status.ts";
import { ClaimAnswer } from "../examination/answers.ts";
import { withCheckedCitations } from "../examination/check-citations.ts";
import { REVIEW } from "./prompts.ts";
import { SERIOUS } from "./standing.ts";
import type { Summary } from "./verdict.ts";

const { claim, citations, confidence, falsifier, check } = ClaimAnswer.shape;
const severity = z.number().int().min(1).max(5);

const ReviewAnswer = z.object({
  findings: z.array(
    z.object({ claim, severity, scenario: Words, citations, confidence, falsifier, check }),
  ),
  summary: Words,
  citations,
});

/** Seats review alone, from the same bytes. Every finding is entered: there is no cap. */
export async function collectFindings(
  hearing: Hearing,
): Promise<{ ledger: Ledger; summaries: Summary[] }> {
  const seats = hearing.seats.map(({ name }) => name);
  const answers = await hearing.askAll(
    seats.map((seat) => ({ seat, step: "review", task: REVIEW, schema: ReviewAnswer })),
  );

  let ledger = emptyLedger(hearing.seats);
  const summaries: Summary[] = [];
  for (const [index, { findings, summary, citations }] of answers.entries()) {
    const seat = seats[index] ?? "";
    const drafts = (await withCheckedCitations(hearing, findings)).map(
      (finding): Draft => ({
        ...finding,
        basis: "artifact",
        decisive: finding.severity >= SERIOUS,
      }),
    );
    ledger = enterClaims(ledger, { seat, round: 0, cap: Infinity }, drafts);
    summaries.push({ seat, summary, citations: await hearing.verify(citations) });
  }
  hearing.show(listClaims(ledger));
  return { ledger: assignAliases(ledger, (ids) => hearing.shuffle("aliases/0", ids)), summaries };
}
