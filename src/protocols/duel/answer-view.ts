import { text } from "../../report/blocks.ts";
import type { Block } from "../../report/view.ts";

/** As in CommonMark, a fence that is never closed runs to the end. */
const FENCED =
  /^ {0,3}(?<fence>`{3,}|~{3,})(?<language>[^\n`~]*)\n(?<code>.*?)(?:^ {0,3}\k<fence>[`~]* *$|(?!.))/gms;

/** An answer is often Markdown. Its code and lists keep their layout, and all of it stays text. */
export function answerBlocks(answer: string): Block[] {
  const blocks: Block[] = [];
  let done = 0;
  for (const { index, 0: whole, groups = {} } of answer.matchAll(FENCED)) {
    const { code = "", language } = groups;
    blocks.push(...paragraphs(answer.slice(done, index)), { kind: "code", text: code, language });
    done = index + whole.length;
  }
  return [...blocks, ...paragraphs(answer.slice(done))];
}

function paragraphs(prose: string): Block[] {
  return prose
    .split(/\n\s*\n/)
    .filter((words) => words.trim())
    .map((words) => paragraph(words.replace(/^\n/, "").trimEnd()));
}

function paragraph(words: string): Block {
  const lines = words.split("\n");
  const items = lines.map((line) => line.slice(line.indexOf(" ") + 1));
  if (lines.every((line) => /^[-*] /.test(line))) return { kind: "list", items };
  if (lines.every((line, index) => line.startsWith(`${index + 1}. `))) {
    return { kind: "list", items, ordered: true };
  }
  return /^[ \t|]/m.test(words) ? { kind: "code", text: words } : text(words);
}
