import type { ChangedFile } from "../../evidence/change/change.ts";
import type { LineRange } from "../../evidence/citations/line-ranges.ts";
import { git, runGit } from "../../evidence/git.ts";
import { isSource } from "./source-files.ts";

/** A side with no lines has `last` just before `first`. */
export interface Hunk {
  old: LineRange;
  now: LineRange;
}

function parseHunks(diff: string): Hunk[] {
  const side = (start = "", length = "1"): LineRange => {
    const first = Number(start) + (length === "0" ? 1 : 0);
    return { first, last: first + Number(length) - 1 };
  };
  const headers = diff.matchAll(/^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/gm);
  return Array.from(headers, ([, a, b, c, d]) => ({ old: side(a, b), now: side(c, d) }));
}

const isEmpty = ({ first, last }: LineRange) => last < first;

/** The lines that a hunk replaces. If it only adds, the two between which it does. */
export function touchedBy({ old }: Hunk): LineRange {
  return isEmpty(old) ? { first: Math.max(old.last, 1), last: old.first } : old;
}

/** Where lines stood before these hunks. Nowhere, if the hunks added them. */
function traceBack(range: LineRange, hunks: readonly Hunk[]): LineRange[] {
  const trace = (end: keyof LineRange) => {
    const hunk = hunks.findLast(({ now }) => now.first <= range[end]);
    if (!hunk) return range[end];
    const { old, now } = hunk;
    return range[end] <= now.last ? old[end] : range[end] + old.last - now.last;
  };
  const traced = { first: trace("first"), last: trace("last") };
  return isEmpty(traced) ? [] : [traced];
}

type Version = [commit: string, path: string];

/** Nothing, if either version is missing. A change of white space alone is no hunk. */
export async function hunksBetween(project: string, from: Version, to: Version) {
  const blobs = [from, to].map(([commit, path]) => `${commit}:./${path}`);
  const args = ["diff", "-U0", "--inter-hunk-context=0", "--text", "-w", ...blobs, "--"];
  const { code, stdout } = await runGit(project, args);
  return code === 0 ? parseHunks(stdout) : undefined;
}

/** Of each file that both commits have, and in which they differ: its old path, by its new one. */
async function editedFiles(project: string, from: string, to: string) {
  const args = ["diff-tree", "-r", "-z", "-M", "--relative", "--name-status", "--diff-filter=MR"];
  const listed = await git(project, [...args, from, to]);
  const entries = listed.matchAll(/M\0([^\0]+)\0|R\d+\0([^\0]+)\0([^\0]+)\0/g);
  return new Map(Array.from(entries, ([, same = "", old = same, now = same]) => [now, old]));
}

/**
 * The lines that a fix changed, as the reviewed change numbers them: `added` at its head, and
 * `removed` at its base. Other commits may have moved them since.
 */
export async function fixedLines(
  project: string,
  { base, head, fix }: { base: string; head: string; fix: string },
): Promise<ChangedFile[]> {
  const parent = `${fix}^`;
  const edited = [...(await editedFiles(project, parent, fix))];
  // To cite the changelog is not to find the defect.
  const ofSource = edited.filter(([path]) => isSource(path));
  const sinceHead = await editedFiles(project, head, parent);
  const sinceBase = await editedFiles(project, base, parent);

  const files: ChangedFile[] = [];
  for (const [fixed, path] of ofSource.length > 0 ? ofSource : edited) {
    const touched = (await hunksBetween(project, [parent, path], [fix, fixed]))?.map(touchedBy);
    const tracedTo = async (then: Version) => {
      const since = await hunksBetween(project, then, [parent, path]);
      return since && touched ? touched.flatMap((range) => traceBack(range, since)) : [];
    };
    const [atHead, atBase] = [sinceHead.get(path) ?? path, sinceBase.get(path) ?? path];
    const lines = {
      added: await tracedTo([head, atHead]),
      removed: await tracedTo([base, atBase]),
    };
    files.push({ path: atHead, before: atBase, status: "modified", binary: false, lines });
  }
  return files;
}
