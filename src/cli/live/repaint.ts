const escaped = (...codes: string[]) => codes.map((code) => `\u001b[${code}`).join("");

// While painting: hold the screen, hide the cursor, and cut lines that a resize made too long.
const BEGIN = escaped("?2026h", "?25l", "?7l");
const END = escaped("?7h", "?25h", "?2026l");

/**
 * What to write so that `lines` replace the last frame. The cursor rests on an empty line above
 * the frame, not below it: a resize may wrap the frame into any number of rows, and this way
 * nothing has to count them. No mode stays set, so a killed process leaves a sound terminal.
 */
export function repaint(lines: readonly string[]): string {
  const rows = ["", ...lines].map((line) => escaped("2K") + line).join("\r\n");
  const back = lines.length > 0 ? escaped(`${lines.length}A`) : "";
  return `${BEGIN}\r${rows}${escaped("J")}${back}\r${END}`;
}
