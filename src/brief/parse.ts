import { TribunalError } from "../system/error.ts";
import type { BriefInput } from "./brief.ts";
import { fieldNamed } from "./headings.ts";

/** Reads a brief in Markdown, YAML or JSON. Where `fileName` does not tell which, the text does. */
export async function parseBrief(text: string, fileName: string): Promise<BriefInput> {
  const label = `The brief ${fileName === "-" ? "on stdin" : fileName}`;
  const source = text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  if (!source.trim()) {
    throw new TribunalError("input", `${label} is empty.`, "Write the question in it.");
  }

  // Data copied from a chat comes in a fence, and from a page with no-break spaces.
  const data = source
    .replace(/^\s*```(?:ya?ml|json)?\n((?:(?!```).*\n)+)```\s*$/, "\n$1")
    .replace(/^([ -]*"?\w+"?:| *-)\u00a0/gm, "$1 ");
  if (isData(data, fileName)) return (await import("./from-data.ts")).briefFromData(data, label);
  return (await import("./from-markdown.ts")).briefFromMarkdown(source);
}

function isData(text: string, fileName: string): boolean {
  if (/\.(?:ya?ml|json)$/i.test(fileName)) return true;
  if (/\.(?:md|markdown)$/i.test(fileName)) return false;
  if (/^\s*\{\s*["}]/.test(text)) return true;

  // YAML opens with a key, and among its keys is one of ours, written as keys are.
  const lines = text.split("\n").filter((line) => /^[^\s#-]/.test(line));
  const keys = lines.map((line) => /^"?([a-z][\w-]*)"?:(?:\s|$)/.exec(line)?.[1]);
  return keys[0] !== undefined && keys.some((key) => key && fieldNamed(key));
}
