import { createHash } from "node:crypto";
import type { Place } from "./place.ts";
import { gistOf } from "./quoted-lines.ts";

/**
 * A claim's words, id and author differ in every run, and line numbers shift. So a claim is known
 * by its file and its landmark. Claims that share both are numbered.
 */
export function fingerprinter(): (place: Place) => string {
  const seen = new Map<string, number>();
  return ({ path, landmark }) => {
    const material = `${path}\0${gistOf(landmark)}`;
    const hash = createHash("sha256").update(material).digest("hex").slice(0, 16);
    const occurrence = (seen.get(hash) ?? 0) + 1;
    seen.set(hash, occurrence);
    return `${hash}:${occurrence}`;
  };
}

interface Told {
  claim: string;
  citations: readonly { path: string }[];
}

/**
 * Whether code alone can tell that two runs speak of one defect: the same words about the same
 * file. Two defects may share their lines, and even a script.
 */
export function isSameDefect(a: Told, b: Told): boolean {
  const words = ({ claim }: Told) => gistOf(claim).toLowerCase().replace(/\.$/, "");
  const isOneFile =
    a.citations.length + b.citations.length === 0 ||
    a.citations.some(({ path }) => b.citations.some((other) => other.path === path));
  return isOneFile && words(a) === words(b);
}
