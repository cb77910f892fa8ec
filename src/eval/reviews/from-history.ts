import { endsOfCommit } from "../../evidence/change/revisions.ts";
import { repositoryRoot } from "../../evidence/repository-root.ts";
import { sum } from "../../hearing/budget.ts";
import { count } from "../../report/phrases.ts";
import { projectFolder } from "../../runs/request.ts";
import { TribunalError } from "../../system/error.ts";
import { isAncestor } from "./change-case.ts";
import { type Clue, clueOf, isChore } from "./clues.ts";
import { blame, blameFix, type Commit, isCode, readCommits, sizeOf } from "./commits.ts";

/** A line of a cases file, with what the user needs to keep it or strike it. */
export interface Candidate {
  id: string;
  found: string;
  subject: string;
  fixSubject?: string;
  /** Changed lines of source. */
  lines: number;
  project: string;
  base: string;
  head: string;
  fix?: string;
}

interface Pair {
  cause: Commit;
  fix?: Commit;
  found: string;
}

interface Fix {
  fix: Commit;
  clue: Clue;
}

/** Blame is slow, so only a few pairs are made for each that is printed. */
const TRIED_FOR_EACH = 4;

const SUREST_FIRST: Clue["kind"][] = ["names", "reverts", "regression", "fix"];

/** In lines of source. Past these, a commit does many things, and blame says little. */
const LARGEST = { change: 400, blamedFix: 60 };

/** Up to `limit` regressions, the surest first, and as many changes that seem clean. */
export async function casesFromHistory(options: { cwd?: string; limit?: number }) {
  const { cwd, limit = 20 } = options;
  const project = projectFolder(cwd ?? (await repositoryRoot(".")));
  // This says why, where there is no repository or no history.
  await endsOfCommit(project, "HEAD");
  const commits = await readCommits(project);
  const fixes = commits.flatMap((fix, at): Fix[] => {
    const clue = !fix.isMerge && sizeOf(fix) > 0 && clueOf(fix, commits.slice(at + 1));
    return clue ? [{ fix, clue }] : [];
  });

  const regressions = await regressionsOf(project, fixes, commits, limit);
  if (regressions.length === 0) {
    const problem = `No fix or revert leads to its cause in ${count(commits.length, "commit")}.`;
    const next = "In a shallow clone, run git fetch --unshallow. Or write the cases by hand.";
    throw new TribunalError("input", problem, next);
  }

  const suspects = new Set(
    [...regressions, ...fixes.map(({ clue }) => clue)].map(({ cause }) => cause),
  );
  const clean = await cleanChanges(project, commits, suspects, regressions.length);
  return [...regressions, ...clean].map((pair) => candidateOf(project, pair));
}

const isModest = (commit: Commit) => sizeOf(commit) > 0 && sizeOf(commit) <= LARGEST.change;

/** A fix that brings a test is of behaviour, and one that comes soon is of a recent change. */
async function regressionsOf(project: string, fixes: Fix[], commits: Commit[], limit: number) {
  const doubtOf = ({ fix, clue }: Fix) =>
    SUREST_FIRST.indexOf(clue.kind) + (fix.hasTests ? 0 : 0.5);

  const pairs: (Pair & { doubt: number; gap: number })[] = [];
  for (const one of fixes.toSorted((a, b) => doubtOf(a) - doubtOf(b))) {
    if (pairs.length === limit * TRIED_FOR_EACH) break;
    const { fix } = one;
    const { cause, how } = await causeOf(project, one, commits);
    if (!cause || !isModest(cause) || pairs.some((pair) => pair.cause === cause)) continue;
    if (!(await isAncestor(project, cause.id, fix.id))) continue;
    const gap = commits.indexOf(cause) - commits.indexOf(fix);
    const found = `${how}, ${count(gap, "commit")} later`;
    pairs.push({ cause, fix, found, doubt: doubtOf(one), gap });
  }
  return pairs.sort((a, b) => a.doubt - b.doubt || a.gap - b.gap).slice(0, limit);
}

async function causeOf(project: string, { fix, clue }: Fix, commits: readonly Commit[]) {
  if (clue.cause) {
    const how = clue.kind === "names" ? "the fix names it as the cause" : "it was reverted";
    return { cause: clue.cause, how };
  }
  const blamed = sizeOf(fix) <= LARGEST.blamedFix ? await blameFix(project, fix) : [];
  const linesOf = (id: string) => blamed.filter((other) => other === id).length;
  const [most = ""] = blamed.toSorted((a, b) => linesOf(b) - linesOf(a));
  const cause = linesOf(most) * 2 >= blamed.length && commits.find(({ id }) => id === most);
  const share = `${linesOf(most)} of ${count(blamed.length, "line")}`;
  const what = clue.kind === "regression" ? "the fix of a regression" : "a fix";
  return { cause, how: `blame: it wrote ${share} that ${what} touched` };
}

/** Commits whose code still stands as they wrote it. The newest have had no time to be fixed. */
async function cleanChanges(
  project: string,
  commits: readonly Commit[],
  suspects: ReadonlySet<Commit | undefined>,
  most: number,
): Promise<Pair[]> {
  const today = new Map<string, Awaited<ReturnType<typeof blame>>>();
  const clean: Pair[] = [];
  for (const [age, commit] of commits.entries()) {
    if (clean.length === most) break;
    const isNew = age < Math.min(100, commits.length / 4);
    if (isNew || commit.isMerge || suspects.has(commit) || !isModest(commit)) continue;
    // Anyone passes a change to comments, so it would flatter every seat.
    if (isChore(commit)) continue;
    for (const { path } of commit.files) {
      if (!today.has(path)) today.set(path, await blame(project, "HEAD", path));
    }
    const lines = commit.files.flatMap(({ path }) => today.get(path) ?? []);
    const standing = lines.filter(({ id }) => id === commit.id);
    const added = sum(commit.files.map((file) => file.added));
    if (standing.length < added || !standing.some(({ text }) => isCode(text))) continue;
    const found = `seems clean: all that it added still stands, ${count(age, "commit")} later`;
    clean.push({ cause: commit, found });
  }
  return clean;
}

function candidateOf(project: string, { cause, fix, found }: Pair): Candidate {
  return {
    id: cause.id.slice(0, 10),
    found,
    subject: cause.subject,
    fixSubject: fix?.subject,
    lines: sizeOf(cause),
    project,
    base: cause.parent,
    head: cause.id,
    fix: fix?.id,
  };
}
