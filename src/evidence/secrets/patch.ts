import { join } from "node:path";
import { type StructuredPatchHunk as Hunk, parsePatch } from "diff";
import { TribunalError } from "../../system/error.ts";
import { runGit } from "../git.ts";
import { readSourceFile } from "../source-file.ts";
import { asPattern, hasMask, MASKS } from "./mask.ts";

// A fix is made on masked files, and must apply to the real ones with no secret being stored.

const isChange = (line = "") => /^[+-]/.test(line);
const inOld = (line: string) => /^[ -]/.test(line);
const inNew = (line: string) => /^[ +]/.test(line);

/** Cuts a hunk around the masked lines of its context, which the real file does not have. */
export function avoidMasks({ oldStart, newStart, lines }: Hunk): Hunk[] {
  // Git takes a hunk that ends in a change for the end of the file, so the next line has to stay.
  const cuts = lines.flatMap((line, at) =>
    line.startsWith(" ") && hasMask(line) && !isChange(lines[at - 1]) ? [at] : [],
  );
  return [-1, ...cuts].flatMap((cut, index) => {
    const [above, own] = [lines.slice(0, cut + 1), lines.slice(cut + 1, cuts[index])];
    const hunk = {
      oldStart: oldStart + above.filter(inOld).length,
      oldLines: own.filter(inOld).length,
      newStart: newStart + above.filter(inNew).length,
      newLines: own.filter(inNew).length,
      lines: own,
    };
    return own.some(isChange) ? [hunk] : [];
  });
}

/** The patch with the secrets of the files on disk in place of its masks. It is not for storing. */
export async function unmaskPatch(patch: string, project: string): Promise<string> {
  if (!hasMask(patch)) return patch;
  const { stdout: up } = await runGit(project, ["rev-parse", "--show-cdup"]);
  const secrets = new Map<string, string>();

  for (const { oldFileName = "", hunks } of parsePatch(patch)) {
    const file = await readSourceFile(join(project, up.trim()), oldFileName.replace(/^a\//, ""));
    const real = file.kind === "text" ? file.text.split(/\r?\n/) : [];
    for (const { oldStart, lines } of hunks) {
      for (const [offset, line] of lines.filter(inOld).entries()) {
        const masked = line.slice(1).replace(/^\uFEFF|\r$/g, "");
        for (const pair of secretsOf(masked, real, oldStart - 1 + offset)) secrets.set(...pair);
      }
    }
  }
  return patch.replace(MASKS, (mask) => {
    const secret = secrets.get(mask);
    if (secret !== undefined) return secret;
    const problem = `The fix holds ${mask}, and your files no longer show what that hid.`;
    throw new TribunalError("input", problem, "Make this edit by hand.");
  });
}

/** What each mask of a line hides, by the nearest real line that is the same but for them. */
function secretsOf(masked: string, real: string[], near: number): [string, string][] {
  const masks = masked.match(MASKS) ?? [];
  if (masks.length === 0) return [];
  const pattern = new RegExp(`^${masked.split(MASKS).map(asPattern).join("(.+?)")}$`);
  const [nearest] = real
    .flatMap((line, at) => (pattern.test(line) ? [{ line, distance: Math.abs(at - near) }] : []))
    .sort((a, b) => a.distance - b.distance);
  const found = nearest && pattern.exec(nearest.line);
  return found ? masks.map((mask, index) => [mask, found[index + 1] ?? ""]) : [];
}
