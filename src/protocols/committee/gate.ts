import { z } from "zod";
import type { Brief } from "../../brief/brief.ts";
import { sum } from "../../hearing/budget.ts";
import { TribunalError } from "../../system/error.ts";
import { rounded } from "./chair.ts";
import { plainWords } from "./tie-rule.ts";

/** Each misfit matches the whole kind of a use case, so that "the default behaviour of the API" still fits. */
const misfits: [names: RegExp, what: string, instead: string][] = [
  [
    /^(?:facts?|factual|behaviou?r(?:al)?|fact or behaviou?r)(?: (?:check(?:ing)?|finding|question(?: (?:about|on) .*)?))?$|^(?:(?:facts?|factual|simple) )?look ?ups?(?: .*)?$|^calculation$/,
    "A fact or a behaviour",
    "Test it or look it up: an observation settles it, and two opinions do not.",
  ],
  [
    /^(?:(?:measur\w+ (?:of )?)?(?:model )?(?:dis)?agreement(?: measurement)?|measurement|poll|vote|voting)$/,
    "A measurement of disagreement",
    "Use `tribunal panel`: its seats answer alone, and a committee's read each other.",
  ],
  [
    /^(?:open ended )?(?:brainstorm\w*(?: .*)?|ideation|ideas)$/,
    "Brainstorming",
    "Use `tribunal debate --synthesis`, which asks for different proposals and their hybrids.",
  ],
  [
    /^(?:plain |routine )?(?:execution|execute|implementation|implement|coding|summary|summari[sz]ation|translation|formatting)$/,
    "Plain execution",
    "Give it to one agent: there is nothing to decide.",
  ],
];

/** Refuses a brief that a committee cannot decide. `hasFiles`: the members have something to read. */
export function checkGate(brief: Brief, hasFiles: boolean): void {
  checkUseCase(brief.useCase ?? "");
  checkRubric(brief);
  if (hasFiles || brief.evidence || brief.artifacts || brief.context) return;
  throw new TribunalError(
    "input",
    "A committee needs evidence that both members get, and this one would have none.",
    'Give --evidence TEXT, --file PATH or a "Shared evidence" heading, or run it in a project.',
  );
}

function checkUseCase(useCase: string): void {
  const words = kindOf(useCase);
  const [, what, instead] = misfits.find(([names]) => names.test(words)) ?? [];
  if (what && instead)
    throw new TribunalError("usage", `${what} is no matter for a committee.`, instead);
}

function checkRubric({ criteria }: Brief): void {
  const next = "Give weights that total 100, as in --criterion 'Safety=60' --criterion 'Cost=40'.";
  if (criteria.length === 0) {
    throw new TribunalError("input", "A committee needs criteria, fixed before it meets.", next);
  }
  const bare = criteria.find(({ weight }) => weight === undefined);
  if (bare) throw new TribunalError("input", `The criterion "${bare.name}" has no weight.`, next);

  const total = rounded(sum(criteria.map(({ weight = 0 }) => weight)));
  if (total === 100) return;
  const listed = criteria.map(({ name, weight }) => `${name} ${weight}`).join(", ");
  throw new TribunalError("input", `The weights total ${total}, not 100: ${listed}.`, next);
}

export const Stakes = z.enum(["medical", "legal", "financial", "safety"]);
export type Stakes = z.infer<typeof Stakes>;

const stakes: [Stakes, RegExp][] = [
  [
    "medical",
    /\b(?:medic\w+|clinical|drugs?|patients?|dos(?:e|es|age|ing)|health ?care)\b|^health$/m,
  ],
  ["legal", /\b(?:legal|law|lawsuit|litigation|regulatory)\b/],
  ["financial", /\b(?:financ\w+|pensions?|tax(?:es)?)\b|^invest(?:ment|ing)/m],
  ["safety", /(?<!\b(?:type|thread|memory|null|exception) )\bsafety\b/],
];

/** The kind of decision that a committee may advise on, but only a person may make. */
export function stakesOf(useCase = ""): Stakes | undefined {
  const affirmed = useCase.replace(/\bnon-\w+|\b(?:not?|neither)(?: an?| any)? [\w-]+/gi, "");
  const words = `${kindOf(affirmed)}\n${plainWords(affirmed)}`;
  return stakes.find(([, names]) => names.test(words))?.[0];
}

/** A use case gives its kind first, and then why or what about: "Diagnosis: the tests ran out". */
function kindOf(useCase: string): string {
  const [kind = ""] = useCase
    .replace(/^\W*(?:category|kind|type)\W*:/i, "")
    .trim()
    .split(/[:;,.(\n–—]|\s-\s|\s(?:because|since)\s/i);
  return plainWords(kind).replace(/^(?:this is )?an? /, "");
}
