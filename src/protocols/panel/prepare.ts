import { readBrief } from "../../options/read-brief.ts";
import type { Preparation } from "../declaration.ts";
import type { PanelRequest } from "./declaration.ts";
import type { PanelRules } from "./panel.ts";
import { readTieBreak } from "./split-rule.ts";

export async function prepare(request: PanelRequest): Promise<Preparation<PanelRules>> {
  const { options = [], maxClaims = 6, quick, clerk, tieBreak } = request;
  const brief = await readBrief(request, { own: { options: [...options] } });
  const rules = { maxClaims, quick, tieBreak: readTieBreak(tieBreak, brief) };
  return { brief, rules, roles: { clerk } };
}
