import { z } from "zod";
import { splitBlocks } from "../../evidence/citations/find/blocks.ts";

export const Opinion = z.enum(["approves", "objects"]);
export type Opinion = z.infer<typeof Opinion>;

/** Each must be all that its label says. */
const VERDICTS: Record<Opinion, RegExp> = {
  approves: /^(?:approved?|accept(?:ed)?|pass|lgtm|looks good(?: to me)?|ship(?: it)?|merge)$/,
  objects:
    /^(?:request changes|changes requested|needs work|reject(?:ed)?|fail|block(?:ed)?|(?:do not|don['’]t) (?:merge|ship))$/,
};

const LABEL = /^(?:(?:final|overall) )?(?:verdict|decision|recommendation)(?: ?[:—–-] ?|$)/;

/** A line that goes on with the one before it: a wrapped sentence, or a condition. */
const GOES_ON =
  /(?<=\S) {0,2}\n(?=[a-z]+[ ,]|\()|\n{1,3}(?=[-* ]{0,4}(?:Only|But|If|Once|After|Unless|Provided|Conditions?)\b)/g;

/**
 * The verdict of a review that gives it in a plain label, as "Verdict: approve" or an opening
 * "LGTM" does. With one more word, or labels that differ, only a reader can tell.
 */
export function statedStance(review: string): Opinion | undefined {
  const lines = linesOf(review);
  const labelled = lines.flatMap((line, at) =>
    LABEL.test(line) ? [opinionOf(line.replace(LABEL, "") || lines[at + 1])] : [],
  );
  const opening = opinionOf(lines[0]);
  const [stance, ...others] = new Set(opening ? [opening, ...labelled] : labelled);
  return others.length === 0 ? stance : undefined;
}

const opinionOf = (words = "") =>
  Opinion.options.find((opinion) => VERDICTS[opinion].test(words.replace(/ ?[.!,]$/, "")));

/** The prose without its title, its markup and its case. What it quotes is not its own word. */
function linesOf(review: string): string[] {
  const own = review
    .trim()
    .replace(/^# (?!.*verdict).*/i, "")
    .replace(/^ *>.*/gm, "Quoted.");
  const lines = Array.from(splitBlocks(own), (block) =>
    block.kind === "line" ? block.text : "Code.",
  );
  return lines.join("\n").replace(GOES_ON, " ").split("\n").map(withoutMarkup).filter(Boolean);
}

const withoutMarkup = (line: string) =>
  line
    .toLowerCase()
    .replace(/[*`"{}✅❌]|^ *(?:-|#+) /gu, "")
    .replace(/[\s_]+/g, " ")
    .trim();
