import { type CheckedCitation, hasFailed, hasPassed } from "../ledger/citation.ts";

/**
 * A value as one line of JSON. Some CLIs replace `@path` with that file, so `@` is escaped,
 * as are the characters that some readers take for a line end.
 */
export function jsonLine(value: unknown): string {
  const escaped = (text: string) => `\\u${text.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value).replace(/[@\u0085\u2028\u2029]/g, escaped);
}

/** A titled list of JSON lines; nothing, if there is no item. */
export function packet(title: string, items: readonly object[]): string {
  return items.length === 0 ? "" : `## ${title}\n\n${items.map(jsonLine).join("\n")}`;
}

export function joinPackets(...packets: string[]): string {
  return packets.filter(Boolean).join("\n\n");
}

export const numbered = (excerpt: CheckedCitation["excerpt"]) =>
  excerpt?.lines.map((line, index) => `${excerpt.firstLine + index}| ${line}`).join("\n");

/** Citations as another seat sees them: the file's own text, and never a quote that failed. */
export function relayEvidence(citations: readonly CheckedCitation[]) {
  const shown = citations.filter((citation) => !hasFailed(citation));
  return {
    evidence: citations.some(hasPassed) ? "QUOTES CHECKED" : "UNVERIFIED",
    citations: shown.map((citation) => {
      const { path, lines, excerpt, removed } = citation;
      return { path, lines, checked: hasPassed(citation), removed, text: numbered(excerpt) };
    }),
  };
}
