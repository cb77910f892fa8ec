import { readdirSync } from "node:fs";
import { readBrief } from "../../options/read-brief.ts";
import type { Preparation } from "../declaration.ts";
import type { CommitteeRules } from "./committee.ts";
import { type CommitteeRequest, PINS } from "./declaration.ts";
import { checkGate, readTieRule } from "./gate.ts";

const UNREAD =
  "The brief's tie rule is prose, so the chair applies its default rules and shows you yours at a fork. --tie-rule human sends every split to you.";

export async function prepare(request: CommitteeRequest): Promise<Preparation<CommitteeRules>> {
  const { criteria = [], options = [], evidence, useCase, margin, keepTranscript, seats } = request;
  const lists = { criteria: [...criteria], options: [...options] };
  const own = { ...lists, evidence, useCase, tieRule: request.tieRule };
  const brief = await readBrief(request, { own });
  checkGate(brief, hasFiles(request));

  const tieRule = readTieRule(brief.tieRule);
  return {
    brief,
    rules: { margin, tieRule: tieRule ?? "default", keepTranscript },
    seats: seats?.length ? seats : (request.members ?? PINS),
    notes: tieRule ? [] : [UNREAD],
  };
}

function hasFiles({ files = [], checks = {}, project, cwd }: CommitteeRequest): boolean {
  if (files.length + Object.keys(checks).length > 0) return true;
  return project && readdirSync(cwd).some((name) => name !== ".git");
}
