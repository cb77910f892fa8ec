import { convene, type Result } from "../../runs/convene.ts";
import { readBrief } from "../../runs/read-brief.ts";
import { TribunalError } from "../../system/error.ts";
import { type DebateRules, modes } from "./debate.ts";
import { type ModeName, modeNames } from "./mode-names.ts";
import { type JudgedOptions, roundsOf, seatDebaters } from "./seating.ts";

export interface DebateOptions extends JudgedOptions {
  /** `adversarial` by default. */
  mode?: ModeName;
}

/** Gives seats roles, has them answer each other, and has a blind judge mark what they said. */
export function debate(given: DebateOptions): Promise<Result<"debate">> {
  return convene(given, async ({ config }) => {
    const mode = readMode(given.mode ?? "adversarial");
    const { fixedRounds } = modes[mode];
    if (fixedRounds && (given.rounds ?? 2) !== 2) {
      const problem = `A ${mode} debate has two rounds: ${fixedRounds}.`;
      const next = "Leave out --rounds. Only adversarial and steelman take another number.";
      throw new TribunalError("usage", problem, next);
    }
    const rules: DebateRules = { mode, rounds: fixedRounds ? 2 : roundsOf(given, config) };
    return {
      protocol: "debate",
      brief: await readBrief(given),
      rules,
      ...seatDebaters(given, config, mode === "synthesis" ? 2 : config.maxSeats),
      snapshot: { history: mode === "postmortem" && given.project !== false },
    };
  });
}

function readMode(typed: string): ModeName {
  const letters = (name: string) => name.toLowerCase().replace(/[\s_-]/g, "");
  const mode = modeNames.find((name) => letters(name) === letters(typed));
  if (mode) return mode;
  const next = `The modes are ${modeNames.join(", ")}.`;
  throw new TribunalError("usage", `There is no debate mode "${typed}".`, next);
}
