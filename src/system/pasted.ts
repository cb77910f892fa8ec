const FENCED = /^\s*```\w*(\n.*)\n```\s*$/s;

/** Where no-break spaces stand for layout: before a line's text, and after a key. */
const LAYOUT = /^[ \u00a0-]+|:\u00a0+/gm;

/** YAML or JSON without what a chat window or a web page adds to it. Lines keep their numbers. */
export function withoutPasteMarks(text: string): string {
  return text.replace(FENCED, "$1").replace(LAYOUT, (gap) => gap.replaceAll("\u00a0", " "));
}
