import type { SeatFailure } from "../seat.ts";
import type { Endpoint } from "./api-failure.ts";
import type { Dialect } from "./dialects.ts";

export type Feature = "tools" | "structuredOutput";

export interface Connection extends Endpoint {
  dialect: Dialect;
  /** What the server has turned down, and is not offered again. */
  lacking: Set<Feature>;
}

/** How servers say that a model lacks a feature. */
const lacks: Record<Feature, RegExp[]> = {
  tools: [
    /(?:not support|unsupported|that support)\W+(?:\w+\W+){0,2}(?:tool|function)/i,
    /(?:tool|function)\w*\W+(?:\w+\W+){0,4}(?:not (?:supported|enabled)|unsupported|requires --)/i,
  ],
  structuredOutput: [
    /response_?(?:format|schema)|text\.format|output_?(?:config\.)?format/i,
    /json[ _](?:schema|mode)|structured output|mime type|grammar/i,
    /schema (?:is too (?:complex|large)|(?:contains|has) too many)|schemas contain too many/i,
  ],
};

export const has = ({ spec, lacking }: Connection, feature: Feature) =>
  spec[feature] ?? !lacking.has(feature);

/** A request that was turned down for a feature can succeed at once without it. */
export function learnFrom(
  failed: SeatFailure,
  offered: Record<Feature, boolean>,
  { spec, lacking }: Connection,
): SeatFailure {
  if (failed.kind !== "crashed" && failed.kind !== "wrong-model") return failed;
  const feature = (["structuredOutput", "tools"] as const).find(
    (feature) => offered[feature] && lacks[feature].some((sign) => sign.test(failed.words ?? "")),
  );
  if (!feature) return failed;

  lacking.add(feature);
  return {
    kind: "crashed",
    message: failed.message,
    next: `Set \`${feature}: false\` on this seat in the config.`,
    ...(spec[feature] === undefined && { retryAfterMs: 1 }),
  };
}
