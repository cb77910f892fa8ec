import { z } from "zod";
import { Criterion } from "../../brief/brief.ts";
import { parseCriterion } from "../../brief/criterion.ts";
import { asking, commonOptions, type Request } from "../../options/common.ts";
import { amount, listOf, oneOf, onOff, readNumber, text } from "../../options/kinds.ts";
import type { Options } from "../../options/option.ts";
import { TieRule } from "./tie-rule.ts";

export const PINS = ["codex:gpt-5.5", "claude:claude-opus-4-8"];

export const about = {
  description:
    "Two members propose alone, revise after reading each other, and rank blind. Code is the " +
    `chair. They are ${PINS.join(" and ")}, unless --seat or the config names two others.`,
  purpose: "choose under a weighted rubric, only if asked for by name",
  alwaysAsks: true,
};

/** Points of 1,000, or a share of them as in `5%`. */
function readPoints(typed = "") {
  const share = typed.endsWith("%") && readNumber(typed.slice(0, -1));
  return typeof share === "number" ? share * 10 : readNumber(typed);
}

export const options = {
  question: asking("decision", "what must be decided, unless --brief has it"),
  members: {
    ...listOf(text),
    wanted: "a list of two seats, as in [codex, claude]",
    help: "the committee's members, where --seat names none",
    config: { never: "choose the committee's members" },
  },
  criteria: {
    ...listOf({
      schema: Criterion,
      wanted: "a name and a weight",
      json: z.strictObject({ name: z.string(), weight: z.number() }),
      read: ([typed = ""]) => parseCriterion(typed),
    }),
    flag: "--criterion <name=weight>",
    help: "the weights must total 100",
    mcp: true,
  },
  constraints: { ...commonOptions.constraints, help: "breaking it disqualifies a candidate" },
  options: { ...listOf(text), flag: "--option <text>", help: "what to choose among", mcp: true },
  evidence: { ...text, flag: "--evidence <text>", help: "facts that both members get" },
  useCase: {
    ...text,
    flag: "--use-case <kind>",
    help:
      "architecture, research design, interpretation, diagnosis, evaluation design, policy, " +
      "plan reconciliation, or your own words",
    mcp: "",
  },
  tieRule: {
    ...oneOf(TieRule.options),
    wanted: "default, score, synthesis or human: confidence, length and identity never break a tie",
    flag: "--tie-rule <rule>",
    help: "what settles a split: default, score, synthesis, or human for you",
    mcp: "",
  },
  margin: {
    ...amount("points from 0 to 1000", z.number().min(0).max(1000)),
    read: (texts) => readPoints(texts.at(-1)),
    flag: "--margin <points>",
    help: "the lead that a score must pass, of 1,000 points or as in 5%",
    default: 50,
    mcp: "50 of 1,000",
  },
  keepTranscript: {
    ...onOff,
    flag: "--keep-transcript",
    help: "keep the prompts and answers once the decision is final",
    default: false,
    mcp: "",
  },
} satisfies Options;

export type CommitteeRequest = Request<typeof options>;

export const loadPreparer = () => import("./prepare.ts");
export const loadProtocol = async () => (await import("./committee.ts")).committee;
