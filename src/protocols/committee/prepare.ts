import { readdirSync } from "node:fs";
import { readBrief } from "../../options/read-brief.ts";
import type { Preparation } from "../declaration.ts";
import type { CommitteeRules } from "./committee.ts";
import { type CommitteeRequest, PINS } from "./declaration.ts";
import { checkGate, stakesOf } from "./gate.ts";
import { readTieRule } from "./tie-rule.ts";

const UNREAD = "Code cannot apply the brief's tie rule, so a split goes to you, with your rule.";

export async function prepare(request: CommitteeRequest): Promise<Preparation<CommitteeRules>> {
  const { criteria = [], options = [], evidence, useCase, keepTranscript, seats } = request;
  const lists = { criteria: [...criteria], options: [...options] };
  const own = { ...lists, evidence, useCase, tieRule: request.tieRule };
  const brief = await readBrief(request, { own });
  checkGate(brief, hasFiles(request));

  const tieRule = readTieRule(brief.tieRule);
  // A rule that names the higher score means any lead, unless the user also gave a margin.
  const margin = tieRule === "score" ? (request.given.margin ?? 0) : request.margin;
  const stakes = stakesOf(brief.useCase);
  const advice = `This is a ${stakes} matter, so the committee advises and you make the final choice.`;
  return {
    brief,
    rules: { margin, tieRule: tieRule ?? "human", stakes, keepTranscript },
    seats: seats?.length ? seats : (request.members ?? PINS),
    defaults: seats?.length || request.members ? undefined : { flags: PINS.map(() => "--seat") },
    notes: [...(tieRule ? [] : [UNREAD]), ...(stakes ? [advice] : [])],
  };
}

function hasFiles({ files = [], checks = {}, project, cwd }: CommitteeRequest): boolean {
  if (files.length + Object.keys(checks).length > 0) return true;
  return project && readdirSync(cwd).some((name) => name !== ".git");
}
