import type { Brief } from "../../brief/brief.ts";
import { sum } from "../../hearing/budget.ts";
import { TribunalError } from "../../system/error.ts";
import { type Papers, rounded } from "./chair.ts";

/** Each misfit matches a whole use case, so that "the default behaviour of the API" still fits. */
const misfits: [names: RegExp, what: string, instead: string][] = [
  [
    /^(?:facts?|factual|behaviou?r(?:al)?|fact or behaviou?r)(?: (?:check(?:ing)?|look ?up|question))?$/,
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
    /^(?:plain |routine )?(?:execution|execute|implementation|implement|coding)$/,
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
  const words = plainWords(useCase).replace(/^an? /, "");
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

const TO_THE_USER =
  /^(?:(?:ask |(?:send )?(?:every|any|each|all) (?:split|tie)s? (?:goes |go )?to )?(?:an? |the )?(?:human|user|me)(?: decides| call)?|i decide)$/;

/** The tie rule that these words name. Nothing, if they are prose that code cannot apply. */
export function readTieRule(text = "default"): Papers["tieRule"] | undefined {
  const words = plainWords(text);
  if (TO_THE_USER.test(words)) return "human";
  return words === "default" ? "default" : undefined;
}

const plainWords = (text: string) => (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(" ");
