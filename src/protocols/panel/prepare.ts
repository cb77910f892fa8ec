import { type Brief, freezeBrief } from "../../brief/brief.ts";
import { withLetteredOptions } from "../../brief/questions.ts";
import { readBrief } from "../../options/read-brief.ts";
import type { Preparation } from "../declaration.ts";
import type { PanelRequest } from "./declaration.ts";
import { claimCapOf, type Subquestion, subquestionsOf } from "./matter.ts";
import type { PanelRules } from "./panel.ts";
import { readTieBreak } from "./split-rule.ts";

/** Also reads what the brief says in its own words: options, several questions, a limit on claims. */
export async function prepare(request: PanelRequest): Promise<Preparation<PanelRules>> {
  const brief = freezeBrief(withLetteredOptions(await briefOf(request), request.question));
  const maxClaims = request.maxClaims ?? claimCapOf(brief);
  return preparation({ ...request, maxClaims }, brief, subquestionsOf(brief));
}

/** For a case with one known answer, which must be given in the case's own terms. */
export async function prepareAsWritten(request: PanelRequest): Promise<Preparation<PanelRules>> {
  return preparation(request, await briefOf(request));
}

const briefOf = (request: PanelRequest) =>
  readBrief(request, { own: { options: [...(request.options ?? [])] } });

function preparation(request: PanelRequest, brief: Brief, questions?: Subquestion[]) {
  const { maxClaims = 6, quick, clerk, tieBreak } = request;
  const rules = { maxClaims, quick, tieBreak: readTieBreak(tieBreak, brief), questions };
  return { brief, rules, roles: { clerk } };
}
