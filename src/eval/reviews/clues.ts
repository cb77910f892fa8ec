import type { Commit } from "./commits.ts";

/** What a message tells of a defect that its commit mends. */
export type Clue =
  { kind: "names" | "reverts"; cause: Commit } | { kind: "regression" | "fix"; cause?: undefined };

const FIX = /\b((bug|hot)?fix(e[sd])?|bug|revert|restore)\b/i;
const REGRESSION = /\bregress(ion|ed)\b(?![ -](test|case|coverage))/i;
const CHORE = /^(docs?|ci|tests?|chore|style|build)(\(.*?\))?:/i;
const COSMETIC =
  /\b(typos?|spelling|docs?|docstrings?|doctests?|annotations?|markup|changelog|lint\w*|flake8|ruff|mypy|pyright|typings?)\b/i;

const REVERTS = /\breverts? (?:commit )?([0-9a-f]{6,})\b/gi;
/** A bare "Fixes #12" names a report, and not a cause. */
const CAUSED =
  /(?:^fixes:(?!\s*#)|\b(?:introduced|caused|broken?|regress(?:ion|ed))\b[^.]{0,40}?\b(?:in|by|from|with|since)\b)\s+(?:(?:commit|PR|pull request)\s*)?[`(]?(?:\S+\/commit\/)?([0-9a-f]{7,}|#\d+)\b/gim;

/** Whether a commit says that it leaves behaviour alone. */
export const isChore = ({ subject }: Commit) => CHORE.test(subject) || COSMETIC.test(subject);

/** `earlier` are the commits that it could name. */
export function clueOf(commit: Commit, earlier: readonly Commit[]): Clue | undefined {
  const { subject, message } = commit;
  const namedBy = (pattern: RegExp) =>
    [...message.matchAll(pattern)].flatMap(([, name = ""]) => find(name, earlier) ?? [])[0];

  const named = namedBy(CAUSED);
  if (named) return { kind: "names", cause: named };
  // After a rebase, the id in a revert's message is no longer here.
  const reverted =
    namedBy(REVERTS) ?? earlier.find((other) => subject.startsWith(`Revert "${other.subject}"`));
  if (reverted) return { kind: "reverts", cause: reverted };
  if (isChore(commit)) return undefined;
  if (REGRESSION.test(message)) return { kind: "regression" };
  return FIX.test(subject) ? { kind: "fix" } : undefined;
}

/** By the start of its id, or by the number of the pull request that it merged. */
function find(name: string, commits: readonly Commit[]): Commit | undefined {
  return commits.find(
    ({ id, subject }) =>
      id.startsWith(name.toLowerCase()) ||
      (name.startsWith("#") &&
        (subject.endsWith(`(${name})`) || subject.startsWith(`Merge pull request ${name} `))),
  );
}
