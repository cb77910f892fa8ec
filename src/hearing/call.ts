import { setTimeout as sleep } from "node:timers/promises";
import { renderBrief } from "../brief/render.ts";
import { failure as usualFailure } from "../seats/failure-words.ts";
import { openSeat } from "../seats/kinds.ts";
import type { Seat, SeatFailure } from "../seats/seat.ts";
import type { SeatSpec } from "../seats/spec.ts";
import { admitCall, admitCost } from "./admit.ts";
import { type Attempt, attempt } from "./attempt.ts";
import { beginCall, endCall, keyOf, slotOf } from "./call-files.ts";
import { chatFiles, firstFiles, isInChat } from "./chat-files.ts";
import { eventsOf, type JournalEvent } from "./events.ts";
import { type LiveRun, noteProcess, specOf } from "./live-run.ts";
import { askByHand } from "./manual.ts";
import { Pause } from "./pause.ts";
import { askAgain, writePrompt } from "./prompt.ts";
import type { Question } from "./question.ts";
import { readValue } from "./read-answer.ts";

type Reachable = Exclude<SeatSpec, { kind: "manual" }>;

const MOST_RETRIES = 3;

export async function promptFor(
  { case: kase, snapshot }: Pick<LiveRun, "case" | "snapshot">,
  question: Question,
): Promise<string> {
  const needsFiles = question.reads !== false && isInChat(specOf(kase.seating, question.seat));
  return writePrompt(question, {
    brief: renderBrief(kase.brief),
    language: kase.brief.language,
    files: firstFiles(kase, snapshot),
    hasMasks: snapshot.masked.count > 0,
    pasted: needsFiles ? await chatFiles(kase, snapshot) : undefined,
  });
}

/** A question's answer: from the journal if it is there, else from the seat. Or the run pauses. */
export async function call<Answer>(live: LiveRun, question: Question<Answer>): Promise<Answer> {
  const stored = storedAnswer(live.journal.events, question);
  const reading = stored && readValue(stored.answer, question);
  if (reading?.kind === "answer") return reading.answer;

  const spec = specOf(live.case.seating, question.seat);
  let prompt = await promptFor(live, question);
  if (spec.kind === "manual") return askByHand(live, spec, question, prompt);
  if (question.once) refuseToResend(live.journal.events, question);

  let askedAgain = false;
  let retries = 0;
  for (;;) {
    const result = await send(live, spec, question, prompt);
    if (result.kind === "answer") return result.answer;
    if (question.once) throw pauseFor(question, result);

    if (result.kind === "malformed" && !askedAgain) {
      askedAgain = true;
      prompt = askAgain(prompt, result.message);
    } else if (result.retryAfterMs !== undefined && retries < MOST_RETRIES) {
      await sleep(result.retryAfterMs * ++retries, undefined, { signal: live.signal });
    } else {
      throw pauseFor(question, result);
    }
  }
}

/** Only a success satisfies a key, and not one whose round was void. */
export function storedAnswer(events: readonly JournalEvent[], question: Question) {
  const [own, slot] = [keyOf(question), slotOf(question)];
  const fits = (key: string) => (question.isOpening ? key.startsWith(slot) : key === own);
  const last = events.findLast(
    (event) =>
      (event.type === "answered" && fits(event.key)) ||
      (event.type === "voided" && event.keys.some(fits)),
  );
  return last?.type === "answered" ? last : undefined;
}

async function send<Answer>(
  live: LiveRun,
  spec: Reachable,
  question: Question<Answer>,
  prompt: string,
): Promise<Attempt<Answer>> {
  const { journal, signal, snapshot } = live;
  // Opened at once, so that each call of a round knows how many share the money.
  const account = live.purse?.open();
  try {
    const seat = await seatFor(live, spec);
    if (account) await admitCost(live, account, spec, question, prompt);
    signal?.throwIfAborted();
    admitCall(live, question);
    const name = beginCall(live, question, prompt, account);

    const result = await attempt(seat, question, prompt, {
      root: snapshot.root,
      files: snapshot.named,
      apart: [live.case.snapshot.project, live.place.store],
      timeoutSeconds: live.case.settings.timeoutSeconds,
      signal,
      budget: account,
      onSpawn: (pid, marker) => noteProcess(live, pid, marker),
      onActivity(text) {
        const { seat, step } = question;
        journal.mention({ type: "activity", call: name, seat, step, text: text.slice(0, 200) });
      },
    });
    if (result.kind !== "answer") signal?.throwIfAborted();
    await endCall(live, question, name, result, account);
    return result;
  } finally {
    account?.close();
  }
}

/** A seat is opened once, since it may learn what its server can do. */
async function seatFor({ seats, env }: LiveRun, spec: Reachable): Promise<Seat> {
  const known = seats.get(spec.name);
  if (known) return known;
  if (spec.kind === "custom") {
    const message = "It is a seat of the program that started this run.";
    const next = "Go on from that program, passing the seat in `seats`.";
    throw new Pause({ seat: spec.name, kind: "not-installed", message, next });
  }
  const seat = await openSeat(spec, env);
  seats.set(spec.name, seat);
  return seat;
}

/** A request that timed out, or was under way at a crash, may have been billed. */
function refuseToResend(events: readonly JournalEvent[], question: Question): void {
  const allowedAt = events.findLastIndex((event) => event.type === "amended" && event.resend);
  const since = events.slice(allowedAt + 1);
  const sent = eventsOf(since, "sent").findLast(({ key }) => key.startsWith(slotOf(question)));
  if (!sent || eventsOf(since, "answered").some(({ call }) => call === sent.call)) return;
  const failed = eventsOf(since, "failed").find((event) => event.call === sent.call);
  const cutShort = "The run stopped while this request was under way, and it may have been billed.";
  throw pauseFor(question, failed ?? { kind: "crashed", message: cutShort });
}

function pauseFor({ seat, step, once }: Question, failure: SeatFailure): Pause {
  const { kind, message, resetsAt, next = usualFailure(kind).next } = failure;
  return new Pause({ seat, step, kind, message, next, resetsAt, needsResend: once });
}
