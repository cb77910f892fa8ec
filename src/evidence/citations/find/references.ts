import { findMentions } from "./file-names.ts";
import { AFTER_FILE, BEFORE_FILE, CELL, WITHOUT_FILE } from "./forms.ts";
import { findMarkup, type Reference, spanOf } from "./markup.ts";

const WEB_ADDRESS = /\b(?!file:)[a-z]{2,12}:\/\/[^\s<>"`)\]]+/gi;

/** All that one line of prose says about files and lines, from left to right. */
export function findReferences(line: string, tableHeader?: string): Reference[] {
  if (!/[\d./\\]|file/.test(line)) return [];
  const markup = withoutOverlaps(findMarkup(line));
  const prose = blank(line, markup).replace(WEB_ADDRESS, ({ length }) => " ".repeat(length));

  const files = withoutOverlaps([...markup, ...findMentions(prose)]).map((file, at, all) =>
    withLines(prose, file, all[at + 1]),
  );
  const orphans = WITHOUT_FILE.filter((form) => prose.search(form) >= 0).flatMap((form) =>
    Array.from(prose.matchAll(form), (found) => ({ ...spanOf(found), ...found.groups })),
  );
  const cells = tableHeader === undefined ? [] : findCells(line, tableHeader);

  return withoutOverlaps([...files, ...orphans, ...cells]).map((reference, at, all) => {
    const next = all[at + 1];
    const namesFileNext =
      !reference.path && next?.path && BEFORE_FILE.test(line.slice(reference.end, next.start));
    return namesFileNext ? { ...reference, path: next.path, end: next.end } : reference;
  });
}

function withLines(line: string, file: Reference, next: Reference | undefined): Reference {
  if (file.lines) return file;
  for (const form of AFTER_FILE) {
    form.lastIndex = file.end;
    const found = form.exec(line);
    if (!found) continue;

    const end = form.lastIndex;
    const areOfNext =
      found[0].includes(" ") && next && BEFORE_FILE.test(line.slice(end, next.start));
    return areOfNext ? file : { ...file, ...found.groups, end };
  }
  return file;
}

/** A lone number under "Lines" is as often a file's size, unless the table lists findings. */
function findCells(row: string, header: string): Reference[] {
  const titles = header.toLowerCase().split("|");
  const listsFindings = /issue|finding|problem|severity|bug|comment|what|note|fix/i.test(header);

  return [...row.matchAll(/(?<=\|)[^|]*/g)].flatMap((cell, column) => {
    const lines = CELL.exec(cell[0].trim())?.groups?.lines;
    if (!lines) return [];
    const title = titles[column + 1] ?? "";
    const isPlace = /\D/.test(lines) || listsFindings || !/\blines\b/.test(title);
    const isLineColumn =
      /\b(?:lines?|location|where)\b/.test(title) && !/count|added|changed|of/.test(title);
    const hasNoHeader = row === header && /\D/.test(lines);
    return (isLineColumn && isPlace) || hasNoHeader ? [{ ...spanOf(cell), lines }] : [];
  });
}

function withoutOverlaps(references: Reference[]): Reference[] {
  let covered = 0;
  return references
    .sort((a, b) => a.start - b.start)
    .filter(({ start, end }) => {
      if (start < covered) return false;
      covered = end;
      return true;
    });
}

function blank(line: string, spans: readonly Reference[]): string {
  const kept = spans.map(
    ({ start, end }, at) => line.slice(spans[at - 1]?.end ?? 0, start) + " ".repeat(end - start),
  );
  return kept.join("") + line.slice(spans.at(-1)?.end ?? 0);
}
