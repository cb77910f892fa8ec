import { tidy } from "./brief.ts";
import { readLettered } from "./options.ts";
import { proseLines, withoutEmphasis } from "./prose.ts";
import { numberedQuestions } from "./questions.ts";
import type { Section } from "./sections.ts";

const TITLE = /^(?:#(?!#) ?(?<hashed>.+)|(?<underlined>.+)\n=+ *)(?:\n|$)/;

/** `**Question:**` or `**Question.**` anywhere, and a plain `Question:` where a sentence starts. */
const LABEL =
  /(\*\*|__)(?:the )?question(?:[.:]\1|\1[.:])|(?:^(?:#+ ?)?|(?<=[.!?)`] ))(?:the )?question:(?=\s|$)/i;

/** Takes the title off the sections, and makes one the question if no heading gives it. */
export function findQuestion(all: readonly Section[]): { title?: string; sections: Section[] } {
  const [first = { heading: "", body: "" }, ...others] = all;
  const { title, body } = takeTitle(first.body, others);
  const sections: Section[] = [{ heading: "", body }, ...others];

  if (others.some(({ field }) => field === "question")) {
    return { title, sections: sections.flatMap((s) => (isLabelled(s) && splitAtLabel(s)) || s) };
  }
  for (const [at, section] of sections.entries()) {
    const split = (!section.field || section.field === "context") && splitAtLabel(section);
    if (split) return { title, sections: sections.toSpliced(at, 1, ...split) };
  }
  if (others.some(({ field }) => field === "decision")) return { title, sections };

  if (title?.endsWith("?") && !body.includes("?")) {
    return { sections: [{ field: "question", heading: "", body: title }, ...sections] };
  }
  return { title, sections: [{ field: "question", heading: "", body }, ...others] };
}

/** A first heading that has text of its own and others of its rank is a section, not a title. */
function takeTitle(opening: string, others: readonly Section[]): { title?: string; body: string } {
  const found = TITLE.exec(opening);
  const { hashed, underlined } = found?.groups ?? {};
  const title = withoutEmphasis(hashed ?? underlined ?? "").replace(/\s#+\s*$/, "");
  const body = tidy(opening.slice(found?.[0].length));
  const lines = body.split("\n");
  const headings = [...proseLines(body).map((at) => lines[at]), ...others.map((s) => s.heading)];
  const hasPeers = body !== "" && headings.some((line) => TITLE.test(line ?? ""));
  const isAll = body === "" && others.length === 0;
  const isTitle = found && !hasPeers && !isAll && !LABEL.test(title) && !readLettered(title);
  return isTitle ? { title: title.trim(), body } : { body: opening };
}

/** Whether the question starts on the line of its label, as a paragraph among others. */
function isLabelled({ field, heading }: Section): boolean {
  return field === "question" && /:(?:\*\*|__)?\s+\S/.test(heading);
}

/** The paragraph from a label on is the question. What stands around it is context. */
function splitAtLabel(section: Section): Section[] | undefined {
  const { before, after } =
    section.field === "question" ? { before: "", after: section.body } : (findLabel(section) ?? {});
  if (!after) return undefined;

  const [paragraph = ""] = after.split(/\n\s*\n/, 1);
  const isWhole = paragraph.endsWith(":") || numberedQuestions(after).length > 0;
  const question = isWhole ? after : paragraph;
  const around = section.field === "question" ? { heading: "" } : section;
  return [
    { ...around, body: before ?? "" },
    { field: "question", heading: "", body: question },
    { heading: "", body: tidy(after.slice(question.length)) },
  ];
}

function findLabel({ body }: Section): { before: string; after: string } | undefined {
  const lines = body.split("\n");
  const at = proseLines(body).find((index) => LABEL.test(lines[index] ?? ""));
  if (at === undefined) return undefined;
  const line = lines[at] ?? "";
  const { index = 0, 0: label = "" } = LABEL.exec(line) ?? {};
  return {
    before: tidy([...lines.slice(0, at), line.slice(0, index)].join("\n")),
    after: [line.slice(index + label.length), ...lines.slice(at + 1)].join("\n").trim(),
  };
}
