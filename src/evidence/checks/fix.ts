import { structuredPatch } from "diff";
import type { Edit } from "../../ledger/check.ts";
import { resolvePath } from "../citations/resolve-path.ts";
import { runGit } from "../git.ts";
import { EXTRAS } from "../snapshot/alias.ts";
import type { Source } from "../source.ts";

export type Fixed =
  { applies: false; why: string } | { applies: true; patch: string; texts: Map<string, string> };

/** The files as the edits leave them, and the patch for that. Nothing is written. */
export async function applyEdits(
  source: Source,
  project: string,
  edits: readonly Edit[],
): Promise<Fixed> {
  const refuse = (why: string) => ({ applies: false, why }) as const;
  const files = new Map<string, { before: string; after: string }>();
  for (const edit of edits) {
    const found = resolvePath(source, edit.path);
    const [path, another] = found.kind === "found" ? found.paths : [];
    if (!path || another || path.startsWith(`${EXTRAS}/`)) return refuse("No such file.");
    const file = await source.read(path);
    if (file.kind !== "text") return refuse("No such file.");
    const { before, after } = files.get(path) ?? { before: file.text, after: file.text };
    const parts = after.split(edit.find);
    if (parts.length !== 2) return refuse(`The text to replace is not once in ${path}.`);
    files.set(path, { before, after: parts.join(edit.replace) });
  }
  const prefix = (await runGit(project, ["rev-parse", "--show-prefix"])).stdout.trim();
  const patch = [...files].flatMap(([path, { before, after }]) => [
    `diff --git a/${prefix}${path} b/${prefix}${path}\n--- a/${prefix}${path}\n+++ b/${prefix}${path}\n`,
    ...structuredPatch("", "", before, after).hunks.map(
      (h) =>
        `@@ -${h.oldStart},${h.oldLines} +${h.newStart},${h.newLines} @@\n${h.lines.join("\n")}\n`,
    ),
  ]);
  const texts = new Map([...files].map(([path, { after }]) => [path, after]));
  return { applies: true, patch: patch.join(""), texts };
}
