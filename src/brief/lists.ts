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

/** A constraint is a sentence, so a paragraph will do for one, and a subheading will not. */
export function readConstraints(body: string): Listed<string> {
  const { items, isWhole } = readItems(body.replace(/^#+ .*$/gm, ""));
  if (items.length > 0) return { items, isWhole: isWhole && !/^#/m.test(body) };
  return listed(body.split(/\n\s*\n/), true);
}

export function readCriteria(body: string): Listed<Criterion> {
  const [header, ...rows] = readTable(body).map((row) => row.map(plain));
  if (!header) {
    const { items, isWhole } = readItems(body);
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
  return { items: criteria, isWhole: lines.length === rows.length + 2 };
}

function isCriterion({ name }: Criterion): boolean {
  return !/^(?:total|sum):?$/i.test(name);
}

/** The rows of the first table, its header included. */
function readTable(body: string): string[][] {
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

function listed(items: string[], isWhole: boolean): Listed<string> {
  return { items: items.map(plain).filter(Boolean), isWhole };
}

function plain(text: string): string {
  return text
    .replace(/^\[[ x]\] /i, "")
    .replace(/\*\*([^*]+)\*\*/g, "$1")
    .replace(/\s+/g, " ")
    .trim();
}
