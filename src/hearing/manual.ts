import type { SpecOf } from "../seats/spec.ts";
import { TribunalError } from "../system/error.ts";
import { judgeText } from "./attempt.ts";
import { beginCall, endCall, keyOf, promptPath } from "./call-files.ts";
import { eventsOf } from "./events.ts";
import type { LiveRun } from "./live-run.ts";
import { Pause } from "./pause.ts";
import type { Question } from "./question.ts";

/** Takes the answer that was handed in for a manual seat, or pauses with the prompt to carry. */
export async function askByHand<Answer>(
  live: LiveRun,
  spec: SpecOf<"manual">,
  question: Question<Answer>,
  prompt: string,
): Promise<Answer> {
  const { seat, step } = question;
  const waiting = openCall(live, question);
  const text = live.inbox.get(seat);

  if (waiting && text !== undefined) {
    live.inbox.delete(seat);
    const result = await judgeText({ text }, question);
    if (result.kind !== "answer") {
      const next = `Ask the model for JSON only, and hand in all of its reply to ${promptPath(live, waiting)}. Nothing changed.`;
      throw new TribunalError("input", result.message, next, { remedy: "answer-again" });
    }
    await endCall(live, question, waiting, result);
    return result.answer;
  }

  const call = waiting ?? beginCall(live, question, prompt);
  const { reads = true } = question;
  const reading = reads && spec.host ? ` Its files are in ${live.snapshot.root}.` : "";
  throw new Pause({
    seat,
    step,
    kind: "waiting",
    message: `Its ${step} answer is awaited.${reading}`,
    prompt: promptPath(live, call),
    ...(!spec.host && { chat: reads ? "files" : "words" }),
  });
}

function openCall({ journal: { events } }: LiveRun, question: Question): string | undefined {
  const key = keyOf(question);
  const call = eventsOf(events, "sent").findLast((event) => event.key === key)?.call;
  return eventsOf(events, "answered").some((event) => event.call === call) ? undefined : call;
}
