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
      throw new TribunalError("input", result.message, next);
    }
    await endCall(live, question, waiting, result);
    return result.answer;
  }

  const call = waiting ?? beginCall(live, question, await withFiles(live, spec, question, prompt));
  const reading = question.reads === false ? "" : ` Its files are in ${live.snapshot.root}.`;
  throw new Pause({
    seat,
    step,
    kind: "waiting",
    message: `Its ${step} answer is awaited.${reading}`,
    prompt: promptPath(live, call),
  });
}

function openCall({ journal: { events } }: LiveRun, question: Question): string | undefined {
  const key = keyOf(question);
  const call = eventsOf(events, "sent").findLast((event) => event.key === key)?.call;
  return eventsOf(events, "answered").some((event) => event.call === call) ? undefined : call;
}

/** A chat window cannot open the snapshot, so the files that the user named go with the prompt. */
async function withFiles(
  { snapshot, signal = new AbortController().signal }: LiveRun,
  spec: SpecOf<"manual">,
  question: Question,
  prompt: string,
) {
  if (spec.host || question.reads === false || snapshot.named.length === 0) return prompt;
  const { inlineFiles } = await import("../seats/api/inline-files.ts");
  const { snapshotReader } = await import("../seats/api/snapshot-reader.ts");
  const whole = await inlineFiles(prompt, snapshot.named, snapshotReader(snapshot.root, signal));
  if (typeof whole === "string") return whole;
  return `${prompt}\nThe files to read first are too large to paste. They must be attached.\n`;
}
