import { readBrief } from "../../options/read-brief.ts";
import { TribunalError } from "../../system/error.ts";
import type { Preparation } from "../declaration.ts";
import { type DebateRules, modes } from "./debate.ts";
import type { DebateRequest } from "./declaration.ts";
import { roundsOf, seatDebaters } from "./seating.ts";

export async function prepare(request: DebateRequest): Promise<Preparation<DebateRules>> {
  const { mode, given, maxSeats, project } = request;
  const { fixedRounds } = modes[mode];
  if (fixedRounds && (given.rounds ?? 2) !== 2) {
    const problem = `A ${mode} debate has two rounds: ${fixedRounds}.`;
    const next = "Leave out --rounds. Only adversarial and steelman take another number.";
    throw new TribunalError("usage", problem, next);
  }
  return {
    rules: { mode, rounds: fixedRounds ? 2 : roundsOf(request) },
    brief: await readBrief(request),
    ...seatDebaters(request, mode === "synthesis" ? 2 : maxSeats),
    snapshot: { history: mode === "postmortem" && project },
  };
}
