import type { Brief, Criterion } from "./brief.ts";
import { type Field, fieldNamed, headings, OPEN_OPTIONS, VERBATIM } from "./headings.ts";
import { readLettered } from "./options.ts";

/** What could be read as a heading, a rule, a fence or a comment, or be mended on reading. */
const BLOCK_MARKUP = /^(?:[^\S\n]*(?:#|\*\*|__|```|~~~|[-=*_][-=*_ \t]*$))|<!--|\u00a0/m;
const ITEM_MARKUP = /^[^\p{L}\d`"'(]|^\d+[.)](?: |$)|^```|\*\*|<!--|^(?:total|sum)\b/iu;

/** The brief as Markdown, for prompts and `brief.md`. It parses back to the same brief. */
export function renderBrief(brief: Brief): string {
  const sections = [...headings].flatMap(([field, [heading]]) => {
    const body = renderField(brief, field);
    const remark = field === "options" && brief.openOptions ? ` ${OPEN_OPTIONS}` : "";
    return body ? [`## ${heading}${remark}\n\n${body}\n`] : [];
  });
  return [...renderTitle(brief), ...sections].join("\n");
}

/** A title decides nothing, so one that would be read as something else is left out. */
function renderTitle({ title }: Brief): string[] {
  return title && !fieldNamed(title) && !/\n|<!--/.test(title) ? [`# ${title}\n`] : [];
}

function renderField(brief: Brief, field: Field): string {
  if (field === "criteria") return renderCriteria(brief.criteria);
  const value = brief[field] ?? "";
  if (typeof value === "string") {
    const isAsked = field === "question" || field === "decision";
    const hasLetters = isAsked && value.split("\n").some(readLettered);
    return hasLetters || BLOCK_MARKUP.test(value) ? verbatim(value) : value;
  }
  if (value.some((item) => ITEM_MARKUP.test(item))) return verbatim(JSON.stringify(value, null, 2));
  return value.map((item) => `- ${item}`).join("\n");
}

function renderCriteria(criteria: Criterion[]): string {
  if (criteria.length === 0) return "";
  const words = criteria.flatMap(({ name, description = "" }) => [name, description]);
  if (words.some((text) => ITEM_MARKUP.test(text) || text.includes("|"))) {
    return verbatim(JSON.stringify(criteria, null, 2));
  }
  const rows = criteria.map(
    ({ name, weight = "", description = "" }) => `| ${name} | ${weight} | ${description} |`,
  );
  return ["| Criterion | Weight | Description |", "|---|---|---|", ...rows].join("\n");
}

/** Fences text so that nothing in it can pass for another part of the brief. */
function verbatim(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${VERBATIM}\n${text}\n${fence}`;
}
