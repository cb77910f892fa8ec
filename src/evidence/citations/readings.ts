import { pattern } from "./pattern.ts";

/** One way to understand a quote. */
export interface Reading {
  /** What stands between its ellipses, in order. */
  pieces: string[];
  /**
   * Set where a gutter or a diff marker was taken off. These stand only before whole lines,
   * so `- tax` is no quote of `+ tax`.
   */
  startsLine: boolean;
}

export interface Quote {
  /** The most literal comes first. None is too slight to tell anything. */
  readings: Reading[];
  /** Whether it may be no more than a `}` or the like, so that not finding it proves nothing. */
  slight: boolean;
  /** For a piece of a diff that both removes and adds lines. */
  hunk?: { before: Reading[]; after: Reading[] };
}

/** `12: `, `12 | `, `12→`, `> 12 │`, `L12 `, `src/cart.js:12:` and grep's `12-`. */
const GUTTER = /^(?:[^\s:]+:(?=\d+:)|\s*(?:>\s*)?L?)\d+(?:\s*[|│→] ?|[:-]|\t| |$)/;
const HUNK_HEADER = /^(?:@@ -\d|(?:---|\+\+\+) (?:[ab]\/|\/dev\/null)|\\ No newline)/;
const MARKER = /^\s*[+-]/;

const ELLIPSIS_LINE = /^\s*(?:(?:\/\/|#|--|\/\*|<!--) ?)?(?:\.{3}|…)(?: ?(?:\*\/|-->))?\s*$/;
/** Not a spread such as `f(...args)`, which has to be in the file. */
const ELLIPSIS = pattern()`
  \/\* ?(?:\.{3}|…) ?\*\/|(?<!\S)\[(?:\.{3}|…)\](?!\S)|…|
  \.{3}(?![\w$[({.])|(?<=\w)\.{3}|^\.{3}(?=\w+ \w)`;

/** A comment that stands for skipped code: `# ...`, `// ... the rest`, `-- more cases ...`. */
const ELIDING_COMMENT = pattern("u")`
  (?<!\S)\{?(?:\/\/|#|--|\/\*|<!--) ?
  (?:[([]?(?:\.{3}|…)(?!\w)[\p{L}\d ,.…()[\]-]{0,80}|[\p{L}\d ]{1,40} (?:\.{3}|…) ?)
  (?:\*\/\}?|-->)?$`;

const BARE_KEYWORD = /^(?:else|end|endif|fi|do|done|then|try|finally|return|break|continue|pass)$/;

export function readQuote(quote: string): Quote {
  const lines = quote.split(/\r\n?|\n/);
  const unnumbered = withoutGutters(lines);
  const diff = (unnumbered ?? lines).filter((line) => !HUNK_HEADER.test(line));
  const signs = new Set(diff.map(signOf));

  const all = [
    ...readingsOf(lines, false),
    ...(unnumbered ? readingsOf(unnumbered, true) : []),
    ...(signs.has("+") || signs.has("-") ? readingsOfDiff(diff) : []),
  ];
  const elided = (unnumbered ?? lines).map((line) => line.trimEnd().replace(ELIDING_COMMENT, "…"));
  const shortened = lines.some((line) => ELIDING_COMMENT.test(line.trimEnd()))
    ? readingsOf(elided, unnumbered !== undefined)
    : [];
  const side = (without: string) =>
    readingsOfDiff(diff.filter((line) => signOf(line) !== without)).filter(tellsSomething);
  const added = diff.filter((line) => signOf(line) === "+");
  const isHunk = signs.has("-") && tellsSomething({ pieces: [added.join("").slice(1).trim()] });

  return {
    readings: [...all, ...shortened].filter(tellsSomething),
    slight: !all.every(tellsSomething),
    ...(isHunk && { hunk: { before: side("+"), after: side("-") } }),
  };
}

function withoutGutters(lines: readonly string[]): string[] | undefined {
  const isNumbered = (line: string) => GUTTER.test(line);
  const mayLackNumber = (line: string) => !line.trim() || ELLIPSIS_LINE.test(line);
  if (!lines.some(isNumbered)) return undefined;
  if (!lines.every((line) => isNumbered(line) || mayLackNumber(line))) return undefined;
  return lines.map((line) => line.replace(GUTTER, ""));
}

function signOf(line: string): string | undefined {
  return MARKER.exec(line)?.[0].at(-1);
}

/** An unchanged line may itself start with a sign, as a YAML list does, so both are tried. */
function readingsOfDiff(lines: readonly string[]): Reading[] {
  const startsLine = MARKER.test(lines.find((line) => line.trim()) ?? "");
  return [/^[+-]/, MARKER].flatMap((marker) =>
    readingsOf(
      lines.map((line) => line.replace(marker, "")),
      startsLine,
    ),
  );
}

function readingsOf(lines: readonly string[], startsLine: boolean): Reading[] {
  const literal = { pieces: [lines.join("\n").trim()], startsLine };
  const parts = lines
    .map((line) => (ELLIPSIS_LINE.test(line) ? "…" : line))
    .join("\n")
    .trim()
    .split(ELLIPSIS)
    .map((part) => part.trim());
  if (parts.length === 1) return [literal];
  return [literal, { pieces: parts.filter(Boolean), startsLine: startsLine && parts[0] !== "" }];
}

function tellsSomething({ pieces }: Pick<Reading, "pieces">): boolean {
  return pieces.some((piece) => {
    const letters = piece.replace(/[^\p{L}\p{N}]+/gu, "");
    return letters.length >= 2 && piece.length >= 3 && !BARE_KEYWORD.test(letters);
  });
}
