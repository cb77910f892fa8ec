import type { GitHub } from "./client.ts";

export type Side = "LEFT" | "RIGHT";

/** The lines of one hunk by their numbers: in the old file on the left, in the new on the right. */
export type Hunk = Record<Side, Map<number, string>>;

/** A file as the pull request shows it. Only lines within a hunk can take a comment. */
export interface DiffFile {
  path: string;
  before?: string;
  hunks: Hunk[];
}

export function hunksOf(patch: string): Hunk[] {
  return patch.split(/^(?=@@ -\d)/m).flatMap((part) => {
    const [header = "", ...lines] = part.split("\n");
    const [, left, right] = /^@@ -(\d+)\S* \+(\d+)/.exec(header) ?? [];
    if (!left || !right) return [];
    const numbered = (start: string, sign: string) => {
      const own = lines.filter((line) => line.startsWith(" ") || line.startsWith(sign));
      return new Map(own.map((line, at) => [Number(start) + at, line.slice(1)]));
    };
    return { LEFT: numbered(left, "-"), RIGHT: numbered(right, "+") };
  });
}

/** The pull request's files, read only as far as it takes to find the `wanted` ones. */
export async function readDiff({ api, pull }: GitHub, wanted: readonly string[]) {
  const missing = new Set(wanted);
  const files: DiffFile[] = [];
  if (missing.size === 0) return files;

  const route = "GET /repos/{owner}/{repo}/pulls/{pull_number}/files";
  for await (const { data } of api.paginate.iterator(route, { ...pull, per_page: 100 })) {
    for (const { filename: path, previous_filename: before, patch = "" } of data) {
      const isWanted = [path, before].map((name) => name && missing.delete(name)).includes(true);
      if (isWanted) files.push({ path, before, hunks: hunksOf(patch) });
    }
    if (missing.size === 0) break;
  }
  return files;
}
