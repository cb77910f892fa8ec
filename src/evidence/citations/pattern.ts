type Tag = (text: TemplateStringsArray, ...parts: string[]) => RegExp;

/** A regular expression that may run over several lines. `\x60` is a backtick. */
export function pattern(flags = ""): Tag {
  return (text, ...parts) => new RegExp(fragment(text, ...parts), flags);
}

/** A part of a pattern. A line break and the indentation after it are left out. */
export function fragment(text: TemplateStringsArray, ...parts: string[]): string {
  return String.raw(text, ...parts).replace(/\n */g, "");
}
