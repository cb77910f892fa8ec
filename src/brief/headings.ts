import type { Brief } from "./brief.ts";

export type Field = Exclude<keyof Brief, "title" | "openOptions" | "language">;

/** Each field's headings and keys, in the order of `brief.md`. The first is the one we write. */
export const headings = new Map<Field, readonly [string, ...string[]]>([
  [
    "question",
    [
      "Question",
      "Question under review",
      "The question",
      "Questions",
      "Questions under review",
      "Sub-questions",
    ],
  ],
  ["decision", ["Decision required", "Decision", "Decision needed"]],
  ["useCase", ["Use case"]],
  ["options", ["Options", "Options considered", "Considered options"]],
  [
    "criteria",
    ["Decision criteria", "Criteria", "Evaluation criteria", "Evaluation rubric", "Rubric"],
  ],
  ["constraints", ["Constraints", "Constraint", "Hard constraints", "Disqualifiers"]],
  ["tieRule", ["Tie rule", "Tie rules", "Tie-break", "Tie-breaker"]],
  ["artifacts", ["Artifacts", "Artifact", "Artefacts", "Artefact"]],
  ["evidence", ["Shared evidence", "Evidence"]],
  ["context", ["Context"]],
  ["requiredOutput", ["Required output"]],
]);

/** The info string of a fence whose content is a field's whole value, to be read as it stands. */
export const VERBATIM = "verbatim";

/** Follows the heading of options to which a seat may add its own. */
export const OPEN_OPTIONS = "(another may be proposed)";

const fields = new Map(
  [...headings].flatMap(([field, names]) => names.map((name) => [lettersOf(name), field] as const)),
);

/** Case, numbering, emphasis, punctuation and a remark in brackets make no difference. */
export function fieldNamed(heading: string): Field | undefined {
  return fields.get(lettersOf(heading.replace(/\([^()]*\)/g, "")));
}

function lettersOf(text: string): string {
  return text
    .toLowerCase()
    .replace(/^\P{L}+/u, "")
    .replace(/[^\p{L}\d?]/gu, "");
}
