import { git, runGit } from "../../evidence/git.ts";
import { sum } from "../../hearing/budget.ts";
import { hunksBetween, touchedBy } from "./fixed-lines.ts";
import { isSource, isTest } from "./source-files.ts";

export interface Commit {
  id: string;
  parent: string;
  isMerge: boolean;
  hasTests: boolean;
  subject: string;
  message: string;
  /** The source files that it changes, against its first parent. */
  files: { path: string; added: number; removed: number }[];
}

const MOST_COMMITS = 3000;

export const sizeOf = ({ files }: Commit) => sum(files.map((file) => file.added + file.removed));

/** The latest commits that have a parent here. None comes before a child of its own. */
export async function readCommits(project: string): Promise<Commit[]> {
  const which = [`-${MOST_COMMITS}`, "--min-parents=1", "--date-order", "HEAD", "--"];
  const stats = ["--numstat", "--no-renames", "--relative", "--diff-merges=first-parent"];
  const log = await git(project, ["log", "--format=%x00%H %P%n%B%x00", ...stats, ...which]);

  return Array.from(log.matchAll(/\0(.*)\n([^\0]*)\0([^\0]*)/g), (entry) => {
    const [, ids = "", message = "", numbers = ""] = entry;
    const [id = "", parent = "", other] = ids.split(" ");
    const all = Array.from(numbers.matchAll(/^(\d+)\t(\d+)\t(.+)/gm), ([, a, r, path = ""]) => ({
      path,
      added: Number(a),
      removed: Number(r),
    }));
    const files = all.filter(({ path }) => isSource(path));
    const hasTests = all.some(({ path }) => isTest(path));
    const [subject = ""] = message.split(/\r?\n/);
    return { id, parent, isMerge: other !== undefined, hasTests, subject, message, files };
  });
}

/** Who last changed each line, and the line. Nothing, if the commit has no such file. */
export async function blame(project: string, commit: string, path: string) {
  const args = ["blame", "--no-textconv", "--porcelain", "-w", commit, "--", path];
  const { stdout } = await runGit(project, args);
  const entries = stdout.matchAll(/(?:^|\n)([0-9a-f]{40,}) \d+ \d+.*?\n\t([^\n]*)/gs);
  return Array.from(entries, ([, id = "", text = ""]) => ({ id, text }));
}

/** A line that is not blank, a comment or mere brackets. */
export const isCode = (text: string) => /^\s*(?!\s|#|\/\/|\/?\*).*\w/.test(text);

/** For each line of code that a fix changed, or added lines next to, the commit that wrote it. */
export async function blameFix(project: string, { id, parent, files }: Commit): Promise<string[]> {
  const blamed: string[] = [];
  for (const { path } of files) {
    const hunks = (await hunksBetween(project, [parent, path], [id, path])) ?? [];
    const lines = hunks.length > 0 ? await blame(project, parent, path) : [];
    const touched = hunks.map(touchedBy).flatMap(({ first, last }) => lines.slice(first - 1, last));
    blamed.push(...touched.filter(({ text }) => isCode(text)).map((line) => line.id));
  }
  return blamed;
}
