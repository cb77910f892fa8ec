import { TribunalError } from "../system/error.ts";
import { type Listed, listed, readItems, readRow, readTable } from "./lists.ts";
import { findInLines } from "./options.ts";
import { markdown } from "./sections.ts";

const BOLD_START = /^(\*\*|__)(.+?):?\1/;
const LABEL = /^(?:(\*\*|__).+\1:?|.{1,40}:)$/;

/** The options under an Options heading. What is listed beneath an option is not more of them. */
export function readOptions(body: string): Listed<string> {
  const tokens = markdown.parse(body, {});
  const blocks = tokens.flatMap(({ type, level }, at) =>
    level === 0 && type.endsWith("_open") ? [{ type, text: tokens[at + 1]?.content ?? "" }] : [],
  );
  const all = (kind: RegExp) => blocks.filter(({ type }) => kind.test(type));
  const usual = readRow(body) ?? readOptionTable(body) ?? readItems(body);
  if (all(/heading/).length > 1) return usual;

  const lists = all(/list/);
  const unlisted = body.split("\n").filter((line) => !/^(?:\s|[-*+] |\d)/.test(line));
  const lettered = findInLines(unlisted.join("\n"));
  if (lettered && (lists.length > 0 || usual.items.length === 0)) {
    return listed(lettered.options, false);
  }

  if (lists[0]?.type === "ordered_list_open" && all(/bullet/).length > 0) {
    const numbered = tokens.flatMap(({ type, level, info }, at) =>
      type === "list_item_open" && level === 1 && info ? [tokens[at + 2]?.content ?? ""] : [],
    );
    return listed(numbered, false);
  }

  const labels = blocks.flatMap(({ type }, at) =>
    type.includes("list") ? [blocks[at - 1]?.text ?? ""] : [],
  );
  if (labels.length > 1 && labels.every((label) => LABEL.test(label))) {
    const problem = `The brief's options could be "${labels[0]?.replaceAll("**", "")}" and its like, or what is listed under them.`;
    throw new TribunalError("input", problem, "Write one list, and indent what you say of each.");
  }

  const named = all(/paragraph/).flatMap(({ text }) => BOLD_START.exec(text)?.[2] ?? []);
  return usual.items.length === 0 && named.length > 1 ? listed(named, false) : usual;
}

const COMPARES = /^(?:criteri(?:on|a)|aspect|dimension|factor)s?$/i;
const NAMES = /^(?:option|name|candidate|alternative|approach|description)$/i;
const REMARKS = /^(?:pros?|cons?|why|notes?|summary)$/i;

/** A table whose options are its columns, or stand beside their letters. */
function readOptionTable(body: string): Listed<string> | undefined {
  const table = readTable(body).map((row) => row.map((cell) => cell.replaceAll("**", "")));
  const [[corner = "", ...titles] = [], ...rows] = table;
  if (!body.trimStart().startsWith("|")) return undefined;
  if (COMPARES.test(corner) && titles.length > 1) {
    return listed(
      titles.filter((title) => !/^(?:weight|notes?)$/i.test(title)),
      false,
    );
  }
  const isTitled = titles.some((title) => NAMES.test(title) || REMARKS.test(title));
  const isCounted = rows.every(([id = ""]) => /^(?:(?:Option )?[A-Z]\b|\d)/.test(id));
  if (!corner && titles.length > 1 && rows.length > 0 && !isTitled && !isCounted) {
    const problem = "The brief's options could be the rows of its table, or the columns.";
    throw new TribunalError("input", problem, 'Title the first column "Option" or "Criterion".');
  }
  if (!NAMES.test(titles[0] ?? "") || !rows.every(([id = ""]) => /^[A-Z]$/.test(id))) {
    return undefined;
  }
  return listed(
    rows.map(([letter, name]) => `${letter}) ${name}`),
    false,
  );
}
