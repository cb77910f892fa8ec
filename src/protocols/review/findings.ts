import { z } from "zod";
import { DIFF_PATH } from "../../evidence/change/cited-lines.ts";
import { rulePath } from "../../evidence/change/rule-files.ts";
import { listOfEach, Words } from "../../hearing/answer-schema.ts";
import type { Hearing } from "../../hearing/hearing.ts";
import { joinPackets, packet } from "../../hearing/relay.ts";
import { weighEvidence } from "../../ledger/citation.ts";
import { ProposedFix } from "../../ledger/claim.ts";
import { type Draft, emptyLedger, enterClaims, type Ledger } from "../../ledger/ledger.ts";
import { ClaimAnswer } from "../examination/answers.ts";
import { withCheckedCitations } from "../examination/check-citations.ts";
import { takeSecondLook } from "../examination/second-look.ts";
import type { Carried } from "./carry.ts";
import { EarlierAnswer, relayEarlier, repeated, type Word } from "./follow-up.ts";
import { EARLIER, lensTask, NO_QUOTE, RULES, reviewTask } from "./prompts.ts";
import { isPartial, NEWS_PATH, type Reading, showsReading } from "./reading.ts";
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

const FollowUpAnswer = ReviewAnswer.extend({
  findings: z.array(FindingAnswer.extend({ sameAs: z.string().nullable().default(null) })),
  earlier: EarlierAnswer,
});

type Found = z.infer<typeof FindingAnswer> & { sameAs?: string | null };

interface Answer extends Omit<z.infer<typeof ReviewAnswer>, "findings">, Pick<Summary, "lenses"> {
  findings: Found[];
  earlier?: z.infer<typeof EarlierAnswer>;
}

/** A lens that a seat leaves out is shown as such. That is no reason to lose its findings. */
function answerWith(lenses: readonly string[] | undefined, followsUp: boolean): z.ZodType<Answer> {
  const plain = followsUp ? FollowUpAnswer : ReviewAnswer;
  if (!lenses) return plain;
  const each = listOfEach(lenses, (lens) => z.object({ lens, checked: Words }));
  return z.object({ ...plain.shape, lenses: each.default([]) });
}

export interface Reviews {
  ledger: Ledger;
  summaries: Summary[];
  /** What seats said of earlier findings. */
  words: Word[];
}

/** In characters. A longer diff is left for seats to read from its file. */
const SMALL_DIFF = 24_000;

/** What the change is and what it is for, as material for any step. */
export async function describeChange(hearing: Hearing, reading: Reading) {
  const { change } = reading;
  const [title, file] = isPartial(reading)
    ? ["What is new since the earlier review", NEWS_PATH]
    : ["The whole diff", DIFF_PATH];
  const { messages = [], pullRequest } = change;
  const rules = (change.rules ?? []).map(rulePath).map(async (path) => ({
    path,
    text: await hearing.read(path),
  }));
  const diff = (await hearing.read(file)) ?? "";
  const parts = diff && diff.length <= SMALL_DIFF ? diff.split(/^(?=diff --git )/m) : [];
  return joinPackets(
    packet("The project's rules", await Promise.all(rules)),
    packet("The pull request, in its author's words", pullRequest ? [pullRequest] : []),
    packet(
      "Commit messages",
      messages.map((message) => ({ message })),
    ),
    packet(
      title,
      parts.map((part) => ({ diff: part })),
    ),
  );
}

/**
 * Seats review alone, from the same bytes, and mend their slips. Every finding is entered: there is
 * no cap. A seat that has not shown that it read the change is asked once more.
 */
export async function collectFindings(
  hearing: Hearing,
  reading: Reading,
  carried: readonly Carried[],
): Promise<Reviews> {
  const { rules, lenses } = reading.change;
  const earlier = relayEarlier(hearing, carried);
  const task = joinPackets(
    reviewTask(await hearing.machine(), isPartial(reading)),
    earlier && EARLIER,
    rules ? RULES : "",
    lenses ? lensTask(lenses) : "",
  );
  const background = joinPackets(await describeChange(hearing, reading), earlier);
  const question = { step: "review", task, background, schema: answerWith(lenses, earlier !== "") };

  const seats = hearing.seats.map(({ name }) => name);
  const answers = await hearing.askAll(seats.map((seat) => ({ ...question, seat })));
  const ledger = { ...emptyLedger(hearing.seats), used: reading.since?.used };
  const empty = { ledger, summaries: [], words: [] };
  const reviews = await enterRound(hearing, empty, seats, answers, carried);

  const readers = readersOf(reviews, reading);
  const silent = seats.filter((seat) => !readers.includes(seat));
  if (silent.length === 0) return reviews;
  for (const seat of silent) {
    const message = `${seat} gave no quote of the change that passed, and was asked once more.`;
    hearing.deviate({ kind: "asked-again", seat, message });
  }
  const again = { ...question, label: "review-again", task: `${task}\n\n${NO_QUOTE}` };
  const more = await hearing.tryAskAll(silent.map((seat) => ({ ...again, seat })));
  return enterRound(hearing, reviews, silent, more, carried);
}

/** The seats that quoted the change by themselves. Later rounds relay lines that one could copy. */
export function readersOf({ ledger, summaries, words }: Reviews, reading: Reading): string[] {
  const first = ledger.entries.filter(({ round }) => round === 0);
  const said = [...first.flatMap(({ statements }) => statements), ...summaries, ...words];
  return said
    .filter(({ citations }) => citations.some((one) => showsReading(reading, one)))
    .map(({ seat }) => seat);
}

async function enterRound(
  hearing: Hearing,
  { ledger, summaries, words }: Reviews,
  seats: readonly string[],
  answers: readonly (Answer | undefined)[],
  carried: readonly Carried[],
): Promise<Reviews> {
  const latest = new Map(summaries.map((summary) => [summary.seat, summary]));
  for (const [index, seat] of seats.entries()) {
    const answer = answers[index];
    if (!answer) continue;
    const said = await withCheckedCitations(hearing, answer.earlier ?? []);
    const drafts: Draft[] = [];
    for (const [at, draft] of (await draftsOf(hearing, answer.findings)).entries()) {
      const { id } = repeated(draft, answer.findings[at]?.sameAs, carried) ?? {};
      if (id) said.push({ id, status: "open", reason: draft.claim, citations: draft.citations });
      else if (!isRepeat(ledger, seat, draft)) drafts.push(draft);
    }
    words = [...words, ...said.map((word) => ({ seat, ...word }))];
    ledger = enterClaims(ledger, { seat, round: 0, cap: Infinity }, drafts);
    const { summary, lenses } = answer;
    const citations = await hearing.verify(answer.citations);
    const unseen = await hearing.unseenBy(seat);
    const more = { ...(lenses && { lenses }), ...(unseen.length > 0 && { unseen }) };
    latest.set(seat, { seat, summary, citations, ...more });
  }
  ledger = await takeSecondLook(hearing, ledger, { ofChange: true });
  return { ledger, summaries: [...latest.values()], words };
}

export async function draftsOf(hearing: Hearing, findings: Found[]) {
  return (await withCheckedCitations(hearing, findings)).map(
    ({ old, fix, sameAs: _, ...finding }): Draft => ({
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
