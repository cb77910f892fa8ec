import type { RecheckedClaim, Verification } from "../evidence/citations/verification.ts";
import { type CheckedCitation, hasFailed, hasPassed } from "../ledger/citation.ts";
import { aside, cited, text, under } from "./blocks.ts";
import { count, listOf, withCommas } from "./phrases.ts";
import type { Block } from "./view.ts";

export type { Verification };

const MOST_QUOTE_CHARS = 300;

const headings: Record<RecheckedClaim["evidence"], string> = {
  holds: "Evidence that still holds",
  unknown: "Evidence that could not be checked",
  changed: "Claims that rest on what changed",
};

/** The summary comes last, where the eye lands after a long list. That nothing was checked comes first. */
export function verificationBlocks({ citations, claims }: Verification): Block[] {
  const blocks = claims ? verdictBlocks(claims, citations) : textBlocks(citations);
  if (citations.some((one) => hasPassed(one) || hasFailed(one))) return blocks;
  return [{ kind: "heading", text: "Nothing was checked." }, ...blocks];
}

const TODAY = { open: "Still open", unknown: "Not known", fixed: "Fixed" };

/** What a review's scripts say of today's code. */
export function scriptBlocks({ run, claims = [] }: Verification): Block[] {
  const tried = claims.filter(({ now }) => now);
  if (tried.length === 0) return [text("No finding of this review stands.")];

  const having = (state: string) => tried.filter(({ now }) => now === state);
  const block = ({ id, status, claim, why = "" }: RecheckedClaim): Block => {
    return { kind: "claim", id, status, text: claim, byline: [], blocks: [text(why)] };
  };
  const counts = Object.keys(TODAY).flatMap((now) =>
    having(now).length > 0 ? `${having(now).length} ${now}` : [],
  );
  const blocking = tried.filter(({ blocks }) => blocks).map(({ id }) => id);
  const gate =
    blocking.length > 0
      ? `${listOf(blocking)} still ${blocking.length === 1 ? "blocks" : "block"} the change.`
      : "No confirmed serious finding is left.";
  return [
    ...Object.entries(TODAY).flatMap(([now, title]) => under(title, having(now).map(block))),
    { kind: "heading", text: `${count(tried.length, "finding")}: ${counts.join(", ")}. ${gate}` },
    aside("No model has read the new code. For that:"),
    text(`tribunal review --since ${run} --run-checks`),
  ];
}

function textBlocks(citations: CheckedCitation[]): Block[] {
  if (citations.length === 0) {
    return [text("No citations found. A citation has a file and a line: src/cart.js:12.")];
  }
  const hint = citations.some(({ status }) => status === "unquoted")
    ? [aside("Without a quote, only the place can be checked. Compare the lines with the claim.")]
    : [];
  return [
    ...citations.map(shorten).map(cited),
    ...hint,
    { kind: "heading", text: tally(citations) },
  ];
}

function verdictBlocks(claims: RecheckedClaim[], citations: CheckedCitation[]): Block[] {
  if (claims.length === 0) return [text("No claim of this verdict had a passed citation.")];

  const whose = (state: string) => claims.filter((claim) => claim.evidence === state);
  const changed = whose("changed").map(({ id }) => id);
  const verb = changed.length === 1 ? "rests" : "rest";
  const warning = changed.length > 0 ? ` ${listOf(changed)} ${verb} on what changed.` : "";
  return [
    ...Object.entries(headings).flatMap(([state, title]) =>
      under(title, whose(state).map(claimBlock)),
    ),
    { kind: "heading", text: tally(citations, "changed since the review") + warning },
  ];
}

function claimBlock({ id, status, claim, citations }: RecheckedClaim): Block {
  const blocks = citations.map(shorten).map(cited);
  return { kind: "claim", id, status, text: claim, byline: [`${status} in the run`], blocks };
}

function tally(citations: readonly CheckedCitation[], failure = "failed"): string {
  const passed = citations.filter(hasPassed).length;
  const failed = citations.filter(hasFailed).length;
  const parts = Object.entries({
    passed,
    unverified: citations.length - passed - failed,
    [failure]: failed,
  })
    .filter(([, number]) => number > 0)
    .map(([word, number]) => `${withCommas(number)} ${word}`);
  return `${count(citations.length, "citation")}: ${parts.join(", ")}.`;
}

function shorten(citation: CheckedCitation): CheckedCitation {
  const { quote } = citation;
  if (quote.length <= MOST_QUOTE_CHARS) return citation;
  return { ...citation, quote: `${quote.slice(0, MOST_QUOTE_CHARS)} […]` };
}
