// Every run reads its question, so these do without the Markdown parser, which is slow to load.

/** The numbers, from 0, of the lines that are not in a code fence. */
export function proseLines(text: string): number[] {
  let open = "";
  return text.split("\n").flatMap((line, index) => {
    const [, fence = "", info = ""] = /^\s*(`{3,}(?=[^`]*$)|~{3,})(.*)/.exec(line) ?? [];
    if (!open && !fence) return [index];
    if (!open) open = fence;
    else if (fence.startsWith(open) && !info.trim()) open = "";
    return [];
  });
}

/** Without the marks of bold text. Those within a word, as in `2**8` or `__init__.py`, stay. */
export function withoutEmphasis(text: string): string {
  return text.replace(/(?<![\w*])(\*\*|__)(?=\S)([^*]{1,400}?)\1(?![\w*]|\.\w)/g, "$2");
}
