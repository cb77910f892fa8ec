import { fragment, pattern } from "./pattern.ts";

/** Counts characters compared, so that a search can give up on text made to be slow. */
export interface Effort {
  left: number;
}

/** Scripts that put no spaces between words have no word boundary to respect. */
const LETTER = fragment`
  [[\p{L}\p{M}\p{N}_$]--[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{scx=Thai}]]`;

/** Without a space before it, `>>` more often closes two generics than shifts. */
const INSIDE_TOKEN = pattern("vy")`
  (?<=${LETTER})(?<!\\[nrt])(?=${LETTER})|
  (?<=\d)(?=\.\d)|(?<=\d\.)(?=\d)|
  (?<=[<>=!+\-*\/%&\|^:])(?==)|(?<=[=\-]|\s>)(?=>)|(?<=([&\|+\-<?:]))(?=\1)`;

const COMMENT_LEADER = /(?:\/\/[/!]?|#+|\*|--|;+|>)(?=\s)/y;
const LONGEST_COMMENT_LINE = 240;

/**
 * Where `piece` ends if it stands in `text` at `start`. Only white space may differ: a run of it
 * equals any other, and a line break also equals none, since lines are re-wrapped at brackets.
 */
export function matchAt(
  text: string,
  start: number,
  piece: string,
  effort: Effort,
): number | undefined {
  if (splitsToken(text, start)) return undefined;
  let inText = start;
  let inPiece = 0;

  while (inPiece < piece.length) {
    effort.left -= 1;
    if (isSpace(text, inText) || isSpace(piece, inPiece)) {
      const ours = gapAt(text, inText);
      const theirs = gapAt(piece, inPiece);
      effort.left -= ours.end - inText + theirs.end - inPiece;
      if (!mayStandFor(ours, theirs) || !mayStandFor(theirs, ours)) return undefined;
      inText = skipRewrap(ours, theirs);
      inPiece = theirs.breaksLine && ours.breaksLine ? theirs.end : skipRewrap(theirs, ours);
    }
    if (text.charCodeAt(inText) !== piece.charCodeAt(inPiece)) return undefined;
    inText += 1;
    inPiece += 1;
  }
  return splitsToken(text, inText) ? undefined : inText;
}

/** The white space at some place, which may be none. */
interface Gap {
  within: string;
  start: number;
  end: number;
  breaksLine: boolean;
}

function gapAt(within: string, start: number): Gap {
  let end = start;
  let breaksLine = false;
  for (; isSpace(within, end); end += 1) breaksLine ||= within[end] === "\n";
  return { within, start, end, breaksLine };
}

function mayStandFor(gap: Gap, other: Gap): boolean {
  return gap.end > gap.start || (other.breaksLine && !splitsToken(gap.within, gap.start));
}

/** The end of `gap`, and past the `//` after it if a comment wraps here but not in the other. */
function skipRewrap(gap: Gap, other: Gap): number {
  const leader = gap.breaksLine ? leaderAt(gap.within, gap.end) : undefined;
  if (!leader || other.within.startsWith(leader, other.end)) return gap.end;

  // Code that is commented out must not pass for live code.
  const otherLeavesComment = other.breaksLine && leaderOfLineBefore(other) === leader;
  if (leaderOfLineBefore(gap) !== leader || otherLeavesComment) return gap.end;
  return gapAt(gap.within, gap.end + leader.length).end;
}

function leaderOfLineBefore({ within, start }: Gap): string | undefined {
  const before = within.slice(Math.max(0, start - LONGEST_COMMENT_LINE), start);
  const line = before.slice(before.lastIndexOf("\n") + 1).trimStart();
  return line.startsWith("/*") ? "*" : leaderAt(`${line} `, 0);
}

function leaderAt(text: string, at: number): string | undefined {
  COMMENT_LEADER.lastIndex = at;
  return COMMENT_LEADER.exec(text)?.[0];
}

/** Whether `at` lies inside a word, a number or an operator: `x < 1` is not in `x < 10`. */
function splitsToken(text: string, at: number): boolean {
  INSIDE_TOKEN.lastIndex = at;
  return INSIDE_TOKEN.test(text);
}

function isSpace(text: string, at: number): boolean {
  const code = text.charCodeAt(at);
  return code === 32 || (code >= 9 && code <= 13) || (code > 127 && /\s/.test(text.charAt(at)));
}
