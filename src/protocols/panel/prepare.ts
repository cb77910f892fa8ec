import { convene, type Result } from "../../runs/convene.ts";
import type { Preparation } from "../../runs/draft-case.ts";
import type { ConveneOptions } from "../../runs/options.ts";
import { readBrief } from "../../runs/read-brief.ts";
import { badNumber } from "../../runs/settings.ts";
import type { Seat } from "../../seats/seat.ts";
import type { PanelRules } from "./panel.ts";
import { readTieBreak } from "./split-rule.ts";

export interface PanelOptions extends ConveneOptions {
  /** Closes the set of positions. */
  options?: readonly string[];
  /** How many claims of each seat are examined. 6 by default. */
  maxClaims?: number;
  /** Stops before the clerk when the positions agree. */
  quick?: boolean;
  clerk?: string | Seat;
  /** `majority` or `prefer:POSITION`. */
  tieBreak?: string;
}

/** Has seats answer alone, cross-examines what they dispute, and keeps the dissent. */
export function panel(given: PanelOptions): Promise<Result<"panel">> {
  return convene(given, () => preparePanel(given));
}

export async function preparePanel(given: PanelOptions): Promise<Preparation<"panel">> {
  const { options = [], maxClaims = 6, quick = false, clerk } = given;
  if (!Number.isInteger(maxClaims) || maxClaims < 1) {
    throw badNumber("--max-claims", maxClaims, "a whole number from 1");
  }
  const closed = options.length > 0 ? { options: [...options] } : {};
  const brief = await readBrief({ ...given, brief: { ...given.brief, ...closed } });
  const rules: PanelRules = { maxClaims, quick, tieBreak: readTieBreak(given.tieBreak, brief) };
  return { protocol: "panel", brief, rules, roles: { clerk } };
}
