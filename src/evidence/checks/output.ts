import { dirname, parse } from "node:path";
import { pathToFileURL } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { asPattern } from "../secrets/mask.ts";

const KEPT_LENGTH = 4000;
const HALF_CHARACTER = /\p{Surrogate}/gu;

/** What npm says about itself after a command's own output. */
const NPM_NOTICE = /^npm notice\b/;

/** Output without colour codes, or anything else that only a terminal would act on. */
export function plainText(output: string): string {
  return stripVTControlCharacters(output)
    .replace(/\r\n?/g, "\n")
    .replace(/[^\P{Cc}\n\t]/gu, "")
    .trimEnd();
}

/**
 * With paths from the project's root. Its real place would show a seat where the files that the
 * snapshot masks or leaves out are. A root such as `/app` tells nothing, and may be a route.
 */
export function fromRoot(output: string, roots: readonly string[]): string {
  const telling = roots.filter((root) => dirname(root) !== parse(root).root);
  if (telling.length === 0) return output;
  const spellings = telling.flatMap((root) => [pathToFileURL(root).href, root]).map(asPattern);
  return output.replace(new RegExp(`(?:${spellings.join("|")})(?![\\w-]|\\.\\w)`, "g"), ".");
}

export function lastLineOf(text: string): string {
  const line = text.split("\n").findLast((line) => line.trim() && !NPM_NOTICE.test(line));
  return startAndEnd(line?.trim() ?? "", "…");
}

/** An error's message comes before its stack, and a script's value after its chatter. */
export function startAndEnd(text: string, gap = "\n…\n"): string {
  if (text.length <= KEPT_LENGTH) return text;
  const ends = text.slice(0, KEPT_LENGTH / 2) + gap + text.slice(-KEPT_LENGTH / 2);
  return ends.replace(HALF_CHARACTER, "");
}
