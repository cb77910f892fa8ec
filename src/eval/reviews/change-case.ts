import { findCommit, runGit } from "../../evidence/git.ts";
import { TribunalError } from "../../system/error.ts";

/** A change of known worth. Without a `fix` it is believed clean. */
export interface KnownChange {
  id: string;
  line: number;
  /** An absolute path. */
  project: string;
  base: string;
  head: string;
  fix?: string;
}

export async function isAncestor(project: string, older: string, newer: string) {
  return (await runGit(project, ["merge-base", "--is-ancestor", older, newer])).code === 0;
}

/** With ids for its commits: a branch moves, and its name may tell the seats what to find. */
export async function pinCommits(known: KnownChange): Promise<KnownChange> {
  const { project } = known;
  async function idOf(key: string, ref: string): Promise<string> {
    const { id } = await findCommit(project, ref);
    if (id) return id;
    const problem = `Its ${key}, ${ref}, is no commit of ${project}.`;
    throw new TribunalError("input", problem, "Check its spelling, or fetch it first.");
  }
  const [base, head] = [await idOf("base", known.base), await idOf("head", known.head)];
  const fix = known.fix && (await idOf("fix", known.fix));

  if (await isAncestor(project, head, base)) {
    const next = "Make base the commit before the change, and head the last one in it.";
    throw new TribunalError("input", "Its head is not later than its base.", next);
  }
  if (fix && (await isAncestor(project, fix, head))) {
    const next = "Make head the commit that brought in the defect.";
    throw new TribunalError("input", "Its head already has the fix.", next);
  }
  return { ...known, base, head, fix };
}
