import { convene, type Result } from "../../runs/convene.ts";
import type { ConveneOptions } from "../../runs/options.ts";
import { readBrief } from "../../runs/read-brief.ts";
import { badNumber } from "../../runs/settings.ts";
import type { Seat } from "../../seats/seat.ts";
import { TribunalError } from "../../system/error.ts";
import { limits, tooLarge } from "../../system/limits.ts";
import { readTextFile } from "../../system/text-file.ts";
import type { DuelRules } from "./duel.ts";
import { refuseBoth } from "./refuse-both.ts";
import { checkCritic, seatsOf } from "./seating.ts";

export interface DuelOptions extends ConveneOptions {
  /** The answer to start from. Without it, or `answerFile`, the defender drafts one. */
  answer?: string;
  /** A text file that holds the answer, or `-` for stdin. */
  answerFile?: string;
  /** The most exchanges, from 1 to 3. 3 by default. */
  rounds?: number;
  /** One exchange. */
  quick?: boolean;
  /** The critic's model at OpenAI; with `manual`, the model that you will paste from. */
  model?: string;
  /** Any seat, in place of OpenAI's API. */
  critic?: string | Seat;
  /** `claude` by default. */
  defender?: string | Seat;
  /** Pauses for each critique, which you hand in with `answer`. */
  manual?: boolean;
}

const UNSTATED_TASK = "The task was not stated. Make the given answer right, on its own terms.";

/** Has a critic of another family attack one answer, and its defender mend it. */
export function duel(given: DuelOptions): Promise<Result<"duel">> {
  return convene(given, async ({ config }) => {
    const rounds = roundsOf(given);
    const seats = seatsOf(given);
    const answer = await answerOf(given);
    const brief = await readBrief(given, answer === null ? {} : { question: UNSTATED_TASK });
    const notes = await checkCritic(seats[1], given, config);

    const rules: DuelRules = { rounds, answer };
    const [defender, critic] = seats.map((seat) => (typeof seat === "string" ? seat : seat.name));
    const receives = `the task, your context, the answer and its claims. The defender, ${defender}, can also read files; the critic, ${critic}, cannot, and no request to it is ever repeated unasked`;
    return { protocol: "duel", brief, rules, seats, receives, notes };
  });
}

function roundsOf({ quick, rounds = quick ? 1 : 3 }: DuelOptions): number {
  if (![1, 2, 3].includes(rounds)) throw badNumber("--rounds", rounds, "1, 2 or 3");
  refuseBoth({ "--quick": quick, [`--rounds ${rounds}`]: rounds > 1 }, "--quick is one round.");
  return rounds;
}

async function answerOf(given: DuelOptions): Promise<string | null> {
  const { answer, answerFile, briefFile, signal } = given;
  refuseBoth({ answer, answerFile }, "Give one of them.");
  const onStdin = { "A brief on stdin": briefFile === "-", "--answer -": answerFile === "-" };
  refuseBoth(onStdin, "Put one of them in a file.");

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
