import type { Criterion } from "./brief.ts";
import { isWeight, parseWeight, readCriterion } from "./criterion.ts";
import { markdown } from "./sections.ts";

export interface Listed<Item> {
  items: Item[];
  /** Whether the items hold all that the section says. */
  isWhole: boolean;
}

/** Bullets and letters that people type or paste, and that Markdown does not know. */
const LOOSE_MARKER = /^\s*(?:[•◦▪●·–—]\s*|\(?[a-z\d]\)\s+|[a-z]\.\s+)/i;
const SHORT_LINE = /^.{0,79}[^.:,;]$/;

/** The items of a section: its subheadings, else its list, else its table, else its lines. */
export function readItems(body: string): Listed<string> {
  const tokens = markdown.parse(body, {});
  const texts = tokens.flatMap(({ type, content }) => (content && type !== "hr" ? [content] : []));
  const opening = (type: string, level: number) =>
    tokens.flatMap((token, index) => {
      if (token.type !== type || token.level !== level) return [];
      const inline = tokens.slice(index + 1, index + 3).find(({ type }) => type === "inline");
      return inline?.content ? [inline.content] : [];
    });

  const items = [opening("list_item_open", 1), readTable(body).slice(1).map(nameIn)].find(
    (found) => found.length > 0,
  );
  const subheadings = opening("heading_open", 0);
  if (subheadings.length > 1) return listed(subheadings, subheadings.length === texts.length);
  if (items) return listed(items, items.length === texts.length);

  const lines = body.split("\n").filter((line) => line.trim());
  const marked = lines.filter((line) => LOOSE_MARKER.test(line));
  if (marked.length > 0) {
    const items = marked.map((line) => line.replace(LOOSE_MARKER, ""));
    return listed(items, marked.length === lines.length);
  }
  const isList = lines.length > 1 && lines.every((line) => SHORT_LINE.test(line.trim()));
  return isList ? listed(lines, true) : listed([], lines.length === 0);
}

const ROW_MARKER = /(?:^|[,;.]? (?:or )?)(?:Option [a-z\d]:|\(?[a-z\d][).]) /i;
/** Not within brackets, where they belong to a remark. */
const SEPARATORS = [/; | [|/] /, /,? (?:or|vs\.?|versus) |, /].map(
  ({ source }) => new RegExp(`(?:${source})(?![^(]*\\))`, "i"),
);
const MOST_WORDS = 5;

/** Items on one line: `A) Postgres B) Redis`, or short names as in `Postgres, Redis or SQLite`. */
export function readRow(body: string): Listed<string> | undefined {
  const line = plain(body).replace(/\.$/, "");
  if (body.includes("\n") || line.length > 1000 || /^[-*+•] /.test(line)) return undefined;
  const [lead, ...marked] = line.split(ROW_MARKER);
  if (!lead) return marked.length > 1 ? listed(marked, false) : undefined;

  const items = line.split(SEPARATORS.find((separator) => separator.test(line)) ?? /$/);
  const isName = (item: string) => item.replace(/ \(.*\)/, "").split(" ").length <= MOST_WORDS;
  // As in "None yet, propose some".
  const isSentence = /^\p{Lu}[^,]*, (?!or )\p{Ll}[^,]*$/u.test(line) && items.length === 2;
  if (items.length < 2 || !items.every(isName) || isSentence) return undefined;
  return listed(
    items.map((item) => item.replace(/^(?:either|or|and) /i, "")),
    true,
  );
}

/** A constraint is a sentence, so a paragraph will do for one, and a subheading will not. */
export function readConstraints(body: string): Listed<string> {
  const { items, isWhole } = readItems(body.replace(/^#+ .*$/gm, ""));
  if (items.length > 0) return { items, isWhole: isWhole && !/^#/m.test(body) };
  return listed(body.split(/\n\s*\n/), true);
}

export interface Rubric extends Listed<Criterion> {
  /** The cells of a Disqualifier column. Each is a hard constraint. */
  disqualifiers?: string[];
}

export const DISQUALIFIER = /^(?:disqualif|deal.?breaker|hard (?:constraint|requirement)|veto)/i;

/** Whether a cell says something, and not that there is nothing to say. */
export const isFilled = (cell: string) => !/^(?:[-–—]*|none|n\/?a|no)\.?$/i.test(cell);

export function readCriteria(body: string): Rubric {
  const table = readTable(body).map((row) => row.map(plain));
  const vetoes = table[0]?.findIndex((title, at) => at > 0 && DISQUALIFIER.test(title)) ?? -1;
  const [header, ...rows] = table.map((row) => row.filter((_, at) => at !== vetoes));
  if (!header) {
    const { items, isWhole } = readRow(body) ?? readItems(body);
    return { items: items.map(readCriterion).filter(isCriterion), isWhole };
  }

  const titled = header.findIndex((title) => /weight|points|^%$/i.test(title));
  const numeric = header.findLastIndex(
    (_, column) => column > 0 && rows.every((row) => isWeight(row[column] ?? "")),
  );
  const weights = titled >= 0 ? titled : numeric;
  const isNumbered = /^(?:#|no\.?|id|)$/i.test(header[0] ?? "") && header.length > 2;

  const criteria = rows.flatMap((row): Criterion[] => {
    const [name, ...details] = row.filter((_, at) => at !== weights && (at > 0 || !isNumbered));
    if (!name || !isCriterion({ name })) return [];
    const weight = row[weights]?.replace(/^[-–—]$/, "");
    const description = details.filter(Boolean).join("; ");
    return [
      {
        name,
        ...(weight && { weight: parseWeight(weight, name) }),
        ...(description && { description }),
      },
    ];
  });
  const lines = body.split("\n").filter((line) => line.trim());
  const disqualifiers = table.slice(1).map((row) => disqualifierOf(row[vetoes] ?? "", row[0]));
  return {
    items: criteria,
    isWhole: lines.length === rows.length + 2,
    disqualifiers: disqualifiers.filter(isFilled),
  };
}

/** A bare "Yes" says that to fail the criterion itself disqualifies. */
export function disqualifierOf(cell: string, criterion = ""): string {
  return /^(?:yes|true|[x✓✔])\.?$/i.test(cell) ? `Must meet the criterion "${criterion}"` : cell;
}

function isCriterion({ name }: Criterion): boolean {
  return !/^(?:total|sum):?$/i.test(name);
}

/** The rows of the first table, its header included. */
export function readTable(body: string): string[][] {
  const rows: string[][] = [];
  for (const { type, content } of markdown.parse(body, {})) {
    if (type === "table_close") break;
    if (type === "tr_open") rows.push([]);
    if (type === "inline") rows.at(-1)?.push(content);
  }
  return rows;
}

function nameIn(row: string[]): string {
  return row.find((cell) => !/^\d*$/.test(cell)) ?? "";
}

export function listed(items: string[], isWhole: boolean): Listed<string> {
  return { items: items.map(plain).filter(Boolean), isWhole };
}

function plain(text: string): string {
  return text
    .replace(/^\[[ x]\] /i, "")
    .replace(/\*\*([^*]+)\*\*/g, "$1")
    .replace(/\s+/g, " ")
    .trim();
}
