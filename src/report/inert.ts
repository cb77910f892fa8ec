const CONTROL = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069\u2028\u2029]/gu;

/** Shows control characters, terminal escapes and direction overrides instead of obeying them. */
export function inert(text: string): string {
  return text
    .replaceAll("\r\n", "\n")
    .replace(CONTROL, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export const oneLine = (text: string) => inert(text).replace(/\s+/g, " ").trim();

// biome-ignore lint/suspicious/noControlCharactersInRegex: a log may strip colours before reading
const LINE_COMMAND = /^((?:[^\S\n]|\u001b\[\d+m)*):(?=:)/gm;

/** CI runners obey `::command::` at the start of a line of output, and `##[command]` anywhere. */
export function withoutWorkflowCommands(output: string): string {
  return withoutInlineCommands(output).replace(LINE_COMMAND, "$1: ");
}

export const withoutInlineCommands = (text: string) => text.replace(/##(?=(?:vso)?\[)/g, "## ");

/** JSON that reads back the same, and that a terminal or a CI log can print without harm. */
export function inertJson(value: unknown): string {
  const json = inert(JSON.stringify(value, null, 2));
  return `${json.replace(/#(?=#(?:vso)?\[)/g, "\\u0023")}\n`;
}
