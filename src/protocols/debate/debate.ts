import { z } from "zod";
import { limits } from "../../system/limits.ts";
import type { Protocol } from "../protocol.ts";
import { debateAlternatives } from "./alternatives.ts";
import { type ModeName, modeNames } from "./declaration.ts";
import { holdDebate } from "./hold-debate.ts";
import type { Mode } from "./mode.ts";
import { adversarial } from "./modes/adversarial.ts";
import { postmortem } from "./modes/postmortem.ts";
import { redTeam } from "./modes/red-team.ts";
import { socratic } from "./modes/socratic.ts";
import { steelman } from "./modes/steelman.ts";
import { synthesis } from "./modes/synthesis.ts";
import { type DebateRuling, DebateVerdict } from "./verdict.ts";
import { debateAccount } from "./view.ts";

export const modes: Record<ModeName, Mode> = {
  adversarial,
  socratic,
  steelman,
  "red-team": redTeam,
  synthesis,
  postmortem,
};

const Rules = z.object({ mode: z.enum(modeNames), rounds: z.number() });

export type DebateRules = z.infer<typeof Rules>;

export const debate: Protocol<DebateRules, DebateRuling, DebateVerdict> = {
  Verdict: DebateVerdict,
  account: debateAccount,
  alternatives: debateAlternatives,
  Rules,
  seats: { least: 2, most: limits.seats },
  mostCalls(seats, { mode, rounds }) {
    const { cast, hasWinner } = modes[mode];
    return (cast ? 2 : 0) + rounds * seats + (hasWinner ? 2 : seats);
  },
  async hear(hearing, _, { mode, rounds }) {
    return { mode, ...(await holdDebate(hearing, modes[mode], rounds)) };
  },
};
