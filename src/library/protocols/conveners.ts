import type { ProtocolName } from "../../run/case.ts";
import type { Result } from "../convene.ts";
import type { ConveneOptions } from "../options.ts";
import { committee } from "./committee.ts";
import { debate } from "./debate.ts";
import { duel } from "./duel.ts";
import { panel } from "./panel.ts";
import { review } from "./review.ts";
import { tiebreak } from "./tiebreak.ts";

/** Each protocol's function by name, for front ends that are told the protocol at run time. */
export const conveners: Record<ProtocolName, (options: ConveneOptions) => Promise<Result>> = {
  panel,
  debate,
  tiebreak,
  committee,
  duel,
  review,
};
