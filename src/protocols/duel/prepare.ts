import { refuseTogether } from "../../options/option.ts";
import { readBrief } from "../../options/read-brief.ts";
import { TribunalError } from "../../system/error.ts";
import { limits, tooLarge } from "../../system/limits.ts";
import { readTextFile } from "../../system/text-file.ts";
import type { Machine, Preparation } from "../declaration.ts";
import type { DuelRequest } from "./declaration.ts";
import type { DuelRules } from "./duel.ts";
import { defaultsOf, offerCritics, seatsOf } from "./seating.ts";

const UNSTATED_TASK = "The task was not stated. Make the given answer right, on its own terms.";

export async function prepare(
  request: DuelRequest,
  machine: Machine,
): Promise<Preparation<DuelRules>> {
  const { quick, given } = request;
  const more = (given.rounds ?? 1) > 1;
  refuseTogether({ "--quick": quick, [`--rounds ${given.rounds}`]: more }, "--quick is one round.");
  const seats = seatsOf(request);
  const answer = await answerOf(request);
  const fallback = answer === null ? {} : { question: UNSTATED_TASK };
  const brief = await readBrief(request, { fallback });
  const [defender, critic] = seats.map((seat) => (typeof seat === "string" ? seat : seat.name));
  const defaults = defaultsOf(request);
  const notes = offerCritics(critic, await machine.missingFor(seats[1]), request);

  const receives = `the task, your context, the answer and its claims. The defender, ${defender}, can also read files; the critic, ${critic}, cannot, and no request to it is ever repeated unasked`;
  const rules = { rounds: quick ? 1 : request.rounds, answer };
  return { brief, rules, seats, defaults, receives, notes };
}

async function answerOf(given: DuelRequest): Promise<string | null> {
  const { answer, answerFile, briefFile, signal } = given;
  refuseTogether({ answer, answerFile }, "Give one of them.");
  const onStdin = { "A brief on stdin": briefFile === "-", "--answer -": answerFile === "-" };
  refuseTogether(onStdin, "Put one of them in a file.");

  const text =
    answerFile === undefined
      ? answer
      : await readTextFile(answerFile, "The answer", limits.briefBytes, signal);
  if (text === undefined) return null;
  if (Buffer.byteLength(text) > limits.briefBytes) {
    throw tooLarge("The answer", limits.briefBytes, "Shorten it, and try again.");
  }
  if (text.trim()) return text.trim();
  const next = "Give the answer to challenge, or leave --answer out to have one drafted.";
  throw new TribunalError("input", "The answer is empty.", next);
}
