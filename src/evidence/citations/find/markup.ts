import { findMentions, isFileName } from "./file-names.ts";
import { ATTRIBUTE, CODEX_BRACKETS, LINK, TAGS, TARGET_LINES, WINDSURF_TARGET } from "./forms.ts";

/** A stretch of a line that names a file, lines, or both. */
export interface Reference {
  start: number;
  end: number;
  path?: string;
  lines?: string;
}

/** References in links and in the markup of single products, which may hold any path. */
export function findMarkup(line: string): Reference[] {
  return [...findTags(line), ...findCodexBrackets(line), ...findLinks(line)];
}

function* findTags(line: string): Generator<Reference> {
  for (const { opening, fields } of TAGS) {
    for (let start = line.indexOf(opening); start >= 0; ) {
      const attributes = new Map<string | undefined, string | undefined>();
      let end = start + opening.length;
      ATTRIBUTE.lastIndex = end;
      for (let found = ATTRIBUTE.exec(line); found?.groups; found = ATTRIBUTE.exec(line)) {
        attributes.set(found.groups.name, found.groups.quoted ?? found.groups.bare);
        end = ATTRIBUTE.lastIndex;
      }
      const [path, first, last = first] = fields.map((name) => attributes.get(name));
      if (path) yield { start, end, path, lines: first === last ? first : `${first}-${last}` };
      start = line.indexOf(opening, end);
    }
  }
}

function* findCodexBrackets(line: string): Generator<Reference> {
  for (const found of line.matchAll(CODEX_BRACKETS)) yield { ...spanOf(found), ...found.groups };
}

function* findLinks(line: string): Generator<Reference> {
  if (!line.includes("](")) return;
  for (const link of line.matchAll(LINK)) {
    const { label = "", target = "" } = link.groups ?? {};
    const { path, lines } = readTarget(target.replace(/^<|>$| "[^"]*"$/g, ""));
    const [named] = findMentions(label);
    const labelLines = /(?::|\blines? |#?\bL)(\d[\d,L –-]*)/i.exec(label.slice(named?.end))?.[1];

    // The label may have the whole range, where the target can hold only its first line.
    const reference = { path: path ?? named?.path, lines: labelLines ?? lines };
    if (reference.path) yield { ...spanOf(link), ...reference };
  }
}

function readTarget(target: string): Pick<Reference, "path" | "lines"> {
  const windsurf = WINDSURF_TARGET.exec(target)?.groups;
  if (windsurf) {
    const { path, first, last, column } = windsurf;
    const isWholeFile = last === "0" && column === "0";
    return isWholeFile ? { path } : { path, lines: `${Number(first) + 1}-${Number(last) + 1}` };
  }

  const ending = TARGET_LINES.exec(target);
  const path = target.slice(0, ending?.index).replace(/#.*/, "");
  const lines = ending?.groups?.lines;
  // A web address may be of another project, so only a label can make it a citation.
  if (/^(?!file:)[a-z]{2,}:/i.test(path)) return ending?.[0].startsWith("#") ? { lines } : {};
  return isFileName(path) || ending?.[0].startsWith("#") ? { path: path || undefined, lines } : {};
}

export function spanOf(match: RegExpExecArray): Pick<Reference, "start" | "end"> {
  return { start: match.index, end: match.index + match[0].length };
}
