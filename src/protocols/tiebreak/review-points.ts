import type { Hearing } from "../../hearing/hearing.ts";
import { packet, relayEvidence } from "../../hearing/relay.ts";
import { hasFailed, weighEvidence } from "../../ledger/citation.ts";
import type { Item } from "../debate/item.ts";
import type { ReadReview } from "./conflict.ts";
import { SIDES } from "./modes.ts";

/** A title or a signature makes no point, and often names the reviewer. */
const BYLINE =
  /(?<![\s\S])# .*|^\W{0,4}(?:(?:reviewer|author|model)\W{0,2}:|reviewed by\b).{0,60}$/gim;

export function relayReview(
  hearing: Hearing,
  { name, passages }: ReadReview,
  side: string,
): string {
  const points = passages
    .filter(({ citations }) => weighEvidence(citations) !== "failed")
    .map(({ text, citations }) => ({
      says: hearing.blind(name, text.replace(BYLINE, "").trim()),
      ...relayEvidence(citations),
    }));
  return packet(
    `Review ${side}`,
    points.filter(({ says }) => says),
  );
}

export function misquotes({ name, passages }: ReadReview): string[] {
  const citations = passages.flatMap((passage) => passage.citations);
  const failed = citations.filter(hasFailed).length;
  return failed > 0 ? [`${name} has citations that fail: ${failed} of ${citations.length}.`] : [];
}

/** Each passage that cites something is a claim of the review that holds it. */
export function pointsOf(reviews: readonly ReadReview[]): Item[] {
  return reviews
    .flatMap(({ name, passages }, index) => passages.map((one) => ({ name, index, ...one })))
    .filter(({ citations }) => citations.length > 0)
    .map(({ name, index, text, citations }, number) => ({
      id: `R${number + 1}`,
      seats: [name],
      claim: text,
      status: weighEvidence(citations) === "failed" ? "dropped" : "open",
      citations,
      round: 0,
      moves: [],
      kind: "review-point",
      role: SIDES[index] ?? "",
      details: {},
      restsOn: [],
    }));
}
