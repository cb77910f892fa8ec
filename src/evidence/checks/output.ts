import { stripVTControlCharacters } from "node:util";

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
