import { createHash } from "node:crypto";
import { EXTRAS } from "../../evidence/snapshot/alias.ts";
import { type CheckedCitation, hasPassed } from "../../ledger/citation.ts";
import { excerptOf } from "../citation-text.ts";

/** The passed citations that are in the project, those of lines that still exist first. */
export function placesOf(citations: readonly CheckedCitation[]): CheckedCitation[] {
  return citations
    .filter((citation) => hasPassed(citation) && !citation.path.startsWith(`${EXTRAS}/`))
    .toSorted((a, b) => Number(a.removed ?? false) - Number(b.removed ?? false));
}

export function rangeOf({ lines }: CheckedCitation): { first: number; last: number } {
  const numbers = lines.match(/\d+/g)?.map(Number) ?? [1];
  return { first: Math.min(...numbers), last: Math.max(...numbers) };
}

export function physicalLocation(citation: CheckedCitation) {
  const uri = citation.path.split("/").map(encodeSegment).join("/");
  const { first, last } = rangeOf(citation);
  // Removed lines are numbered as in the old file, so they can only be pinned to the file.
  const region = citation.removed ? { startLine: 1 } : { startLine: first, endLine: last };
  return { artifactLocation: { uri, uriBaseId: "%SRCROOT%" }, region };
}

/** `encodeURIComponent` throws on half a surrogate pair. */
const encodeSegment = (name: string) => encodeURIComponent(Buffer.from(name).toString());

/**
 * A claim's words, id and author differ in every run, and line numbers shift. So a claim is known
 * by its file and its first cited line of any substance; claims that share both are numbered.
 */
export function fingerprinter(): (citation: CheckedCitation) => string {
  const seen = new Map<string, number>();
  return (citation) => {
    const cited = excerptOf(citation).filter(({ isCited }) => isCited);
    const line = cited.find(({ text }) => /[\p{L}\p{N}]/u.test(text))?.text ?? citation.quote;
    const material = `${citation.path}\0${line.replace(/\s+/g, "")}`;
    const hash = createHash("sha256").update(material).digest("hex").slice(0, 16);
    const occurrence = (seen.get(hash) ?? 0) + 1;
    seen.set(hash, occurrence);
    return `${hash}:${occurrence}`;
  };
}
