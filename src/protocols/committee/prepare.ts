import { readdirSync } from "node:fs";
import type { Brief, Criterion } from "../../brief/brief.ts";
import { convene, type Result } from "../../runs/convene.ts";
import type { ConveneOptions } from "../../runs/options.ts";
import { readBrief } from "../../runs/read-brief.ts";
import { badNumber } from "../../runs/settings.ts";
import { TribunalError } from "../../system/error.ts";
import { MOST_POINTS } from "./chair.ts";
import type { CommitteeRules } from "./committee.ts";
import { checkGate, readTieRule } from "./gate.ts";

export interface CommitteeOptions extends ConveneOptions {
  /** The rubric. Its weights must total 100. */
  criteria?: readonly Criterion[];
  /** A candidate that breaks one is disqualified. */
  constraints?: readonly string[];
  /** What the members choose among. */
  options?: readonly string[];
  /** Facts that both members get. */
  evidence?: string;
  /** The kind of decision, such as `architecture` or `policy`. */
  useCase?: string;
  /** `human` sends every split to you. */
  tieRule?: "default" | "human";
  /** The lead, in points of 1,000, that a score must pass to settle a split. 50 by default. */
  margin?: number;
  /** Keeps the prompts, the answers and the journal once the decision is final. */
  keepTranscript?: boolean;
}

const PINS = ["codex:gpt-5.5", "claude:claude-opus-4-8"];

/** Has two members propose, revise and rank under a rubric that is fixed first. Code is the chair. */
export function committee(given: CommitteeOptions): Promise<Result<"committee">> {
  return convene(given, async ({ project }) => {
    const { margin = 50, keepTranscript = false } = given;
    if (!(margin >= 0 && margin <= MOST_POINTS)) {
      throw badNumber("--margin", margin, "points from 0 to 1000");
    }
    if (!readTieRule(given.tieRule)) {
      const next = "Give default or human. Confidence, length and identity never break a tie.";
      throw new TribunalError("usage", `--tie-rule cannot be "${given.tieRule}".`, next);
    }
    const brief = await briefOf(given);
    checkGate(brief, hasFiles(given, project));

    const tieRule = readTieRule(brief.tieRule);
    const rules: CommitteeRules = { margin, tieRule: tieRule ?? "default", keepTranscript };
    const unread = `The brief's tie rule is prose, so the chair applies its default rules and shows you yours at a fork. --tie-rule human sends every split to you.`;
    return {
      protocol: "committee",
      brief,
      rules,
      seats: given.seats?.length ? given.seats : PINS,
      notes: tieRule ? [] : [unread],
    };
  });
}

function briefOf(given: CommitteeOptions): Promise<Brief> {
  const { brief = {}, criteria, constraints = [], options, evidence, useCase, tieRule } = given;
  return readBrief({
    ...given,
    brief: {
      ...brief,
      criteria: criteria?.length ? [...criteria] : brief.criteria,
      options: options?.length ? [...options] : brief.options,
      constraints: [...(brief.constraints ?? []), ...constraints],
      evidence: evidence ?? brief.evidence,
      useCase: useCase ?? brief.useCase,
      tieRule: tieRule ?? brief.tieRule,
    },
  });
}

function hasFiles({ files = [], checks = {}, project }: ConveneOptions, folder: string): boolean {
  if (files.length + Object.keys(checks).length > 0) return true;
  return project !== false && readdirSync(folder).some((name) => name !== ".git");
}
