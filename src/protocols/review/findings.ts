import { z } from "zod";
import type { ReviewedChange } from "../../evidence/change/change.ts";
import { citesChangedFile, DIFF_PATH } from "../../evidence/change/cited-lines.ts";
import { rulePath } from "../../evidence/change/rule-files.ts";
import { listOfEach, Words } from "../../hearing/answer-schema.ts";
import type { Hearing } from "../../hearing/hearing.ts";
import { joinPackets, packet } from "../../hearing/relay.ts";
import { type CheckedCitation, hasPassed, weighEvidence } from "../../ledger/citation.ts";
import { ProposedFix } from "../../ledger/claim.ts";
import { type Draft, emptyLedger, enterClaims, type Ledger } from "../../ledger/ledger.ts";
import { ClaimAnswer } from "../examination/answers.ts";
import { withCheckedCitations } from "../examination/check-citations.ts";
import { takeSecondLook } from "../examination/second-look.ts";
import { lensTask, NO_QUOTE, RULES, reviewTask } from "./prompts.ts";
import { SERIOUS } from "./standing.ts";
import type { Summary } from "./verdict.ts";

const { claim, citations, confidence, falsifier, check } = ClaimAnswer.shape;

export const FindingAnswer = z.object({
  claim,
  severity: z.number().int().min(1).max(5),
  scenario: Words,
  citations,
  confidence,
  falsifier,
  old: z.boolean().default(false),
  check,
  fix: ProposedFix.nullable().default(null),
});

const ReviewAnswer = z.object({
  findings: z.array(FindingAnswer),
  summary: Words,
  citations,
});

type Answer = z.infer<typeof ReviewAnswer> & Pick<Summary, "lenses">;

/** A lens that a seat leaves out is shown as such. That is no reason to lose its findings. */
function answerWith(lenses: readonly string[] | undefined): z.ZodType<Answer> {
  if (!lenses) return ReviewAnswer;
  const each = listOfEach(lenses, (lens) => z.object({ lens, checked: Words }));
  return ReviewAnswer.extend({ lenses: each.default([]) });
}

export interface Reviews {
  ledger: Ledger;
  summaries: Summary[];
}

/** In characters. A longer diff is left for seats to read from its file. */
const SMALL_DIFF = 24_000;

/** What the change is and what it is for, as material for any step. */
export async function describeChange(hearing: Hearing, change: ReviewedChange) {
  const { messages = [], pullRequest } = change;
  const rules = (change.rules ?? []).map(rulePath).map(async (path) => ({
    path,
    text: await hearing.read(path),
  }));
  const diff = (await hearing.read(DIFF_PATH)) ?? "";
  const parts = diff && diff.length <= SMALL_DIFF ? diff.split(/^(?=diff --git )/m) : [];
  return joinPackets(
    packet("The project's rules", await Promise.all(rules)),
    packet("The pull request, in its author's words", pullRequest ? [pullRequest] : []),
    packet(
      "Commit messages",
      messages.map((message) => ({ message })),
    ),
    packet(
      "The whole diff",
      parts.map((part) => ({ diff: part })),
    ),
  );
}

/**
 * Seats review alone, from the same bytes, and mend their slips. Every finding is entered: there is
 * no cap. A seat that has not shown that it read the change is asked once more.
 */
export async function collectFindings(hearing: Hearing, change: ReviewedChange): Promise<Reviews> {
  const { rules, lenses } = change;
  const task = joinPackets(
    reviewTask(await hearing.machine()),
    rules ? RULES : "",
    lenses ? lensTask(lenses) : "",
  );
  const background = await describeChange(hearing, change);
  const question = { step: "review", task, background, schema: answerWith(lenses) };

  const seats = hearing.seats.map(({ name }) => name);
  const answers = await hearing.askAll(seats.map((seat) => ({ ...question, seat })));
  const empty = { ledger: emptyLedger(hearing.seats), summaries: [] };
  const reviews = await enterRound(hearing, empty, seats, answers);

  const readers = readersOf(reviews, change);
  const silent = seats.filter((seat) => !readers.includes(seat));
  if (silent.length === 0) return reviews;
  for (const seat of silent) {
    const message = `${seat} gave no quote of the change that passed, and was asked once more.`;
    hearing.deviate({ kind: "asked-again", seat, message });
  }
  const again = { ...question, label: "review-again", task: `${task}\n\n${NO_QUOTE}` };
  const more = await hearing.tryAskAll(silent.map((seat) => ({ ...again, seat })));
  return enterRound(hearing, reviews, silent, more);
}

/** The seats that quoted the change by themselves. Later rounds relay lines that one could copy. */
export function readersOf({ ledger, summaries }: Reviews, { files }: ReviewedChange): string[] {
  const first = ledger.entries.filter(({ round }) => round === 0);
  const said = [...first.flatMap(({ statements }) => statements), ...summaries];
  const isOfChange = (one: CheckedCitation) => hasPassed(one) && citesChangedFile(files, one);
  return said.filter(({ citations }) => citations.some(isOfChange)).map(({ seat }) => seat);
}

async function enterRound(
  hearing: Hearing,
  { ledger, summaries }: Reviews,
  seats: readonly string[],
  answers: readonly (Answer | undefined)[],
): Promise<Reviews> {
  const latest = new Map(summaries.map((summary) => [summary.seat, summary]));
  for (const [index, seat] of seats.entries()) {
    const answer = answers[index];
    if (!answer) continue;
    const drafts = (await draftsOf(hearing, answer.findings)).filter(
      (draft) => !isRepeat(ledger, seat, draft),
    );
    ledger = enterClaims(ledger, { seat, round: 0, cap: Infinity }, drafts);
    const { summary, lenses } = answer;
    const citations = await hearing.verify(answer.citations);
    const unseen = await hearing.unseenBy(seat);
    const more = { ...(lenses && { lenses }), ...(unseen.length > 0 && { unseen }) };
    latest.set(seat, { seat, summary, citations, ...more });
  }
  ledger = await takeSecondLook(hearing, ledger, { ofChange: true });
  return { ledger, summaries: [...latest.values()] };
}

export async function draftsOf(hearing: Hearing, findings: z.infer<typeof FindingAnswer>[]) {
  return (await withCheckedCitations(hearing, findings)).map(
    ({ old, fix, ...finding }): Draft => ({
      ...finding,
      ...(old && { old }),
      ...(fix && { fix }),
      basis: "artifact",
      decisive: finding.severity >= SERIOUS,
    }),
  );
}

/** A second answer adds to the first, and takes nothing back. */
function isRepeat({ entries }: Ledger, seat: string, draft: Draft): boolean {
  const gist = ({ claim, severity, old, citations }: Omit<Draft, "check">) =>
    JSON.stringify([claim, severity, old, weighEvidence(citations)]);
  const made = entries.flatMap(({ statements }) => statements).filter((s) => s.seat === seat);
  return made.some((statement) => gist(statement) === gist(draft));
}
