import { join } from "node:path";
import { priceCall } from "../seats/cost.ts";
import type { Attempt } from "./attempt.ts";
import { eventsOf } from "./events.ts";
import { digest, type LiveRun, specOf } from "./live-run.ts";
import type { Account } from "./purse.ts";
import type { Question } from "./question.ts";
import { saveFile } from "./store.ts";

/** A question's place in the protocol, whatever is relayed in it. */
export const slotOf = ({ label, step, seat }: Question) => `${label ?? step}/${seat}/`;

export const keyOf = (question: Question) => slotOf(question) + digest(question.material ?? "");

export const promptPath = ({ place }: LiveRun, call: string) =>
  join(place.folder, `${call}.prompt.md`);

/** Saves a call's prompt and journals it as sent. Returns its name, as in `position-codex.2`. */
export function beginCall(
  live: LiveRun,
  question: Question,
  prompt: string,
  account?: Account,
): string {
  const { journal, place } = live;
  const { seat, step, label = step } = question;
  const stem = `${label}-${seat}`.replace(/[^\p{L}\p{N}_.-]+/gu, "-").slice(0, 80);
  const taken = new Set(eventsOf(journal.events, "sent").map(({ call }) => call.toLowerCase()));
  let call = stem;
  for (let number = 2; taken.has(call.toLowerCase()); number++) call = `${stem}.${number}`;

  saveFile(place.folder, `${call}.prompt.md`, prompt);
  const couldCost = account?.begin(call);
  journal.append({ type: "sent", call, seat, step, key: keyOf(question), couldCost });
  return call;
}

/** Journals how a call ended, and saves what the seat wrote. */
export async function endCall(
  live: LiveRun,
  question: Question,
  call: string,
  result: Attempt<unknown>,
  account?: Account,
): Promise<void> {
  const { seat, step } = question;
  const { model, usage, text, hurried } = result;
  const cost = await priceCall(specOf(live.case.seating, seat), model, usage);
  const facts = {
    call,
    seat,
    step,
    model,
    usage: usage && { ...usage, requests: undefined },
    cost,
    charged: account?.charged(),
  };
  live.journal.append(
    result.kind === "answer"
      ? { type: "answered", ...facts, key: keyOf(question), answer: result.answer, hurried }
      : { type: "failed", ...facts, kind: result.kind, message: result.message },
  );
  if (result.kind === "answer" && result.mended) {
    const message = `${seat}'s ${step} answer was mended: ${result.mended.join(", ")}. ${call}.md has it as it came.`;
    live.journal.append({ type: "deviated", kind: "mended", seat, message });
  }
  if (text) saveFile(live.place.folder, `${call}.md`, text);
}
