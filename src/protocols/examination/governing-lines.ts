import { parseLines } from "../../evidence/citations/line-ranges.ts";
import type { Hearing } from "../../hearing/hearing.ts";
import { hasPassed } from "../../ledger/citation.ts";
import { citationsOf, type Entry } from "../../ledger/ledger.ts";

const MOST_LINES = 12;
const MOST_LINE_CHARS = 200;

/** For each passed quote, the lines above it that decide whether it runs. */
export async function governingLines(hearing: Pick<Hearing, "read">, entries: readonly Entry[]) {
  const cited = entries.flatMap(citationsOf).filter((one) => hasPassed(one) && !one.removed);
  const places = new Map(cited.map(({ path, lines }) => [`${path}:${lines}`, { path, lines }]));
  const found = [];
  for (const { path, lines } of places.values()) {
    const file = (await hearing.read(path))?.split("\n") ?? [];
    const within = enclosing(file, (parseLines(lines)[0]?.first ?? 1) - 1)
      .slice(-MOST_LINES)
      .map((index) => `${index + 1}| ${file[index]?.slice(0, MOST_LINE_CHARS).trimEnd()}`);
    if (within.length > 0) found.push({ path, lines, within: within.join("\n") });
  }
  return found;
}

/** The indexes of the blocks that are open at a line: by indentation, and by `#if`. */
export function enclosing(file: readonly string[], line: number): number[] {
  const open: number[] = [];
  let indent = file[line]?.search(/\S/) ?? 0;
  let closedIfs = 0;
  // After `} else {`, `) {` or a lone `{`, the block's head is further up at the same depth.
  let seeksHead = false;
  for (let index = Math.min(line, file.length) - 1; index >= 0; index--) {
    const text = file[index] ?? "";
    const directive = /^\s*#\s*(ifn?def|if|elif|else|endif)\b/.exec(text)?.[1];
    const depth = text.search(/\S/);
    if (directive === "endif") closedIfs++;
    else if (directive && closedIfs > 0) closedIfs -= Number(directive.startsWith("if"));
    else if (directive) open.unshift(index);
    else if (depth < 0 || /^\s*(#|\/[/*]|\*)/.test(text)) continue;
    else if (depth < indent || (seeksHead && depth === indent)) {
      open.unshift(index);
      indent = depth;
      seeksHead = /^\s*([{})\]]|(else|elif|except|finally)\b)/.test(text);
    }
  }
  return open;
}
