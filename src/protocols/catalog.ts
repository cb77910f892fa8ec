import { z } from "zod";
import type { ProtocolName } from "../hearing/case.ts";
import { committee } from "./committee/committee.ts";
import { CommitteeVerdict } from "./committee/verdict.ts";
import { debate } from "./debate/debate.ts";
import { DebateVerdict } from "./debate/verdict.ts";
import { duel } from "./duel/duel.ts";
import { DuelVerdict } from "./duel/verdict.ts";
import { panel } from "./panel/panel.ts";
import { PanelVerdict } from "./panel/verdict.ts";
import type { Protocol } from "./protocol.ts";
import { review } from "./review/review.ts";
import { ReviewVerdict } from "./review/verdict.ts";
import { tiebreak } from "./tiebreak/tiebreak.ts";
import { TiebreakVerdict } from "./tiebreak/verdict.ts";

export const protocols: Record<ProtocolName, Protocol> = {
  panel,
  debate,
  tiebreak,
  committee,
  duel,
  review,
};

export const Verdict = z.discriminatedUnion("protocol", [
  PanelVerdict,
  DebateVerdict,
  TiebreakVerdict,
  CommitteeVerdict,
  DuelVerdict,
  ReviewVerdict,
]);

export type Verdict = z.infer<typeof Verdict>;
export type VerdictOf<Name extends ProtocolName> = Extract<Verdict, { protocol: Name }>;
