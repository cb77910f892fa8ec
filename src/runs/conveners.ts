import type { ProtocolName } from "../hearing/case.ts";
import { committee } from "../protocols/committee/prepare.ts";
import { debate } from "../protocols/debate/prepare.ts";
import { duel } from "../protocols/duel/prepare.ts";
import { panel } from "../protocols/panel/prepare.ts";
import { review } from "../protocols/review/prepare.ts";
import { tiebreak } from "../protocols/tiebreak/prepare.ts";
import type { Result } from "./convene.ts";
import type { ConveneOptions } from "./options.ts";

/** Each protocol's function by name, for front ends that are told the protocol at run time. */
export const conveners: Record<ProtocolName, (options: ConveneOptions) => Promise<Result>> = {
  panel,
  debate,
  tiebreak,
  committee,
  duel,
  review,
};
