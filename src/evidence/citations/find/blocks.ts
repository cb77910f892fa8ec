export type Block = { kind: "line"; text: string } | CodeBlock;

export interface CodeBlock {
  kind: "code";
  /** What follows the opening fence, mostly a language. */
  info: string;
  lines: string[];
}

const FENCE = /^(?<indent>[\s>]{0,40})(?<fence>`{3,20}|~{3,20})(?<info>[^`]*)$/;
const INDENTED = /^(?: {4}|\t)/;
export const LIST_ITEM = /^\s*(?:[-*+•]|\d+[.)])\s/;

/**
 * Parts text into lines of prose and blocks of code. A Markdown parser would lose the
 * positions, and take the indented prose of a pasted terminal for code.
 */
export function* splitBlocks(text: string): Generator<Block> {
  const lines = text.split("\n");
  let at = 0;
  const takeWhile = (belongs: (line: string) => boolean) => {
    const from = at;
    while (at < lines.length && belongs(lines[at] ?? "")) at += 1;
    return lines.slice(from, at);
  };

  while (at < lines.length) {
    const line = lines[at] ?? "";
    const { indent = "", fence, info = "" } = FENCE.exec(line)?.groups ?? {};
    if (fence) {
      at += 1;
      const code = takeWhile((next) => !closes(next, fence));
      at += 1;
      yield { kind: "code", info: info.trim(), lines: code.map((next) => dedent(next, indent)) };
    } else if (opensIndentedCode(lines, at)) {
      const code = takeWhile((next) => INDENTED.test(next) || !next.trim());
      yield { kind: "code", info: "", lines: code.map((next) => next.replace(INDENTED, "")) };
    } else {
      at += 1;
      yield { kind: "line", text: line.replace(/^(?: ?> ?){1,9}/, "").replaceAll("\u00a0", " ") };
    }
  }
}

function closes(line: string, opening: string): boolean {
  const { fence, info } = FENCE.exec(line)?.groups ?? {};
  return fence?.startsWith(opening) === true && !info?.trim();
}

function dedent(line: string, indent: string): string {
  if (line.startsWith(indent)) return line.slice(indent.length);
  return line === indent.trimEnd() ? "" : line;
}

/** Only after a colon and an empty line, and not in a list, where prose is indented too. */
function opensIndentedCode(lines: readonly string[], at: number): boolean {
  const [lead = "", gap, line = ""] = at < 2 ? [] : lines.slice(at - 2, at + 1);
  const isAnnounced = gap?.trim() === "" && lead.trimEnd().endsWith(":") && /^\S/.test(lead);
  return isAnnounced && INDENTED.test(line) && ![lead, line].some((text) => LIST_ITEM.test(text));
}
