import { TribunalError } from "../system/error.ts";
import { Brief, type BriefInput, type Criterion, tidy } from "./brief.ts";
import { findQuestion } from "./find-question.ts";
import { type Field, OPEN_OPTIONS, VERBATIM } from "./headings.ts";
import { type Rubric, readConstraints, readCriteria, readRow } from "./lists.ts";
import { readOptions } from "./option-section.ts";
import { withLetteredOptions } from "./questions.ts";
import { markdown, type Section, splitSections } from "./sections.ts";

const FRONT_MATTER = /^---\n((?:(?:(?!question:)[\w-]+:|[ \t]|- ).*\n){1,50})---\n/i;

/** Nothing but comments is lost: what fits no field is kept as context. */
export function briefFromMarkdown(text: string): BriefInput {
  const [front = "", context] = FRONT_MATTER.exec(text) ?? [];
  const { title, sections } = findQuestion(splitSections(text.slice(front.length)));
  const brief: BriefInput = { ...(title && { title }), ...(context && { context: tidy(context) }) };
  const addText = (field: Exclude<Field, "options" | "constraints" | "criteria">, text: string) => {
    if (text) brief[field] = brief[field] ? `${brief[field]}\n\n${text}` : text;
  };
  const keep = (section: Section) => addText("context", asTyped(section));

  // Beside a weighted rubric, a plain list of criteria explains it and is not scored.
  const hasRubric = sections.some(
    (section) => section.field === "criteria" && criteriaIn(section).items.some(isWeighted),
  );

  for (const section of sections) {
    const { field, body } = section;
    if (!field) {
      keep(section);
    } else if (field === "criteria") {
      const { items, isWhole, disqualifiers = [] } = criteriaIn(section);
      if (disqualifiers.length > 0) {
        brief.constraints = [...(brief.constraints ?? []), ...disqualifiers];
      }
      const isScored = !hasRubric || items.some(isWeighted);
      if (isScored) brief.criteria = [...(brief.criteria ?? []), ...items];
      if (!isScored || !isWhole) keep(section);
    } else if (field === "options" || field === "constraints") {
      const read = field === "options" ? readOptions : readConstraints;
      const { items, isWhole } = verbatimList(section, Brief.shape[field]) ?? read(body);
      brief[field] = [...(brief[field] ?? []), ...items];
      // A line that only looks like a list must not bind the seats.
      const isRow = field === "options" && readRow(body);
      if (isRow || section.heading.includes(OPEN_OPTIONS)) brief.openOptions = true;
      if (!isWhole) keep(section);
    } else {
      addText(field, verbatim(body) ?? body);
    }
  }

  // A lettered list under another heading, such as Context, is no list of options.
  const nearby = sections.flatMap((section) => {
    const { field, heading, body } = section;
    if (field === "question" || field === "decision" || !(field || heading)) return body;
    return !field && /^\W*Option \w\b/i.test(heading) ? asTyped(section) : [];
  });
  return withLetteredOptions(brief, nearby.join("\n\n"));
}

/** A label's line is its heading, and also holds the start of its body. */
function asTyped({ heading, body }: Section): string {
  const [first = ""] = body.split("\n", 1);
  const isShared = /:(?:\*\*|__)?\s+\S/.test(heading) && heading.trimEnd().endsWith(first);
  return tidy(isShared && first ? heading + body.slice(first.length) : `${heading}\n\n${body}`);
}

function criteriaIn(section: Section): Rubric {
  return verbatimList(section, Brief.shape.criteria) ?? readCriteria(section.body);
}

function isWeighted({ weight }: Criterion): boolean {
  return weight !== undefined;
}

function verbatim(body: string): string | undefined {
  if (!body.startsWith("```")) return undefined;
  const [fence, ...others] = markdown.parse(body, {});
  return fence?.info === VERBATIM && others.length === 0 ? tidy(fence.content) : undefined;
}

function verbatimList<Item>({ field, body }: Section, schema: { parse(value: unknown): Item[] }) {
  const json = verbatim(body);
  if (json === undefined) return undefined;
  try {
    return { items: schema.parse(JSON.parse(json)), isWhole: true };
  } catch (cause) {
    const problem = `The ${VERBATIM} block of the brief's ${field} is not a JSON list of them.`;
    throw new TribunalError("input", problem, "Write them as a Markdown list.", { cause });
  }
}
