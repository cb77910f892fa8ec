import { createHash } from "node:crypto";
import { byNearness } from "../evidence/change/cited-lines.ts";
import { hasMask } from "../evidence/secrets/mask.ts";
import { gistOf } from "../findings/quoted-lines.ts";
import type { Thread } from "../github/conversation.ts";
import { hasPassed } from "../ledger/citation.ts";
import type { Finding, ReviewVerdict } from "../protocols/review/verdict.ts";
import { excerptOf } from "../report/citation-text.ts";
import { clipped } from "../report/comment-text.ts";
import { isSerious, type Marker, readMarker, type State } from "./marker.ts";

export type MarkedThread = Thread & { marker: Marker };

/** A review, with what it takes to know its findings among the comments of earlier ones. */
export interface Reviewed {
  verdict: ReviewVerdict;
  headline: string;
  commit: string;
  /** This run and those that it goes on from. Among them, a finding keeps its id. */
  line: readonly string[];
  /** Where the project lies in its repository, as in "packages/api/". */
  prefix: string;
  /** Reasons to dismiss comments, by their ids. They serve where no finding has the comment. */
  waived?: ReadonlyMap<number, string>;
}

/** For each file that has a comment, the hashes of its lines in the reviewed commit. */
export type HeadLines = ReadonlyMap<string, readonly string[]>;

export interface Match {
  thread: MarkedThread;
  /** False where only the place is the same, so that the comment may tell of another defect. */
  isSame: boolean;
}

const MOST_QUOTES = 8;
/** The share of their words that two wordings of one finding are taken to have in common. */
const ALIKE = 0.5;

export function markedThreads(threads: readonly Thread[]): MarkedThread[] {
  return threads.flatMap((thread) => {
    const marker = readMarker(thread.body);
    return marker ? [{ ...thread, marker }] : [];
  });
}

export const hashOf = (line: string) =>
  createHash("sha256").update(gistOf(line)).digest("base64").slice(0, 8);

export function stateOf(finding: Finding): State {
  const { history } = finding;
  if (history === "fixed" || history === "dismissed") return history;
  return finding.standing === "dismissed" ? "withdrawn" : "open";
}

/** The checked citations that a comment could stand on, the best first. */
export function citedPlaces({ citations }: Finding, { change }: ReviewVerdict) {
  return byNearness(change.files, citations).filter((one) => hasPassed(one) && !one.changed);
}

/** The marker for a finding's best place, or for the one at index `at`. */
export function markerOf(finding: Finding, { verdict, prefix }: Reviewed, at = 0): Marker {
  const place =
    citedPlaces(finding, verdict)[at] ?? finding.citations.find(({ changed }) => changed);
  const cited = place ? excerptOf(place).filter(({ isCited }) => isCited) : [];
  // A line that was masked or cut is not the file's own, and would always seem to be gone.
  const whole = cited.filter(
    ({ text }) => /[\p{L}\d]/u.test(text) && !hasMask(text) && !text.includes("[…"),
  );
  return {
    run: verdict.run,
    id: finding.id,
    state: stateOf(finding),
    worth: `${finding.severity} ${finding.standing}`,
    claim: clipped(finding.claim, 400),
    path: place ? prefix + place.path : "",
    line: cited[0]?.number ?? 0,
    removed: place?.removed === true,
    quotes: whole.slice(0, MOST_QUOTES).map(({ text }) => hashOf(text)),
  };
}

export function haveQuotesChanged({ path, removed, quotes }: Marker, head: HeadLines): boolean {
  return !removed && quotes.some((quote) => !head.get(path)?.includes(quote));
}

/** Each finding's comment, by its id. No comment serves two: the best pairs are made first. */
export function matchThreads(
  reviewed: Reviewed,
  threads: readonly MarkedThread[],
  head: HeadLines,
): Map<string, Match> {
  const pairs = reviewed.verdict.claims.flatMap((finding) => {
    // A seat may lead with another of the same lines, and a comment may stand on any of them.
    const places = citedPlaces(finding, reviewed.verdict).length || 1;
    const markers = Array.from({ length: places }, (_, at) => markerOf(finding, reviewed, at));
    return markers.flatMap((own, at) =>
      threads.flatMap((thread) => {
        const fit = fitOf(own, thread, reviewed.line, head);
        return fit && (fit.isSame || at === 0) ? [{ id: finding.id, thread, ...fit }] : [];
      }),
    );
  });

  const matches = new Map<string, Match>();
  const taken = new Set<MarkedThread>();
  for (const { id, thread, isSame } of pairs.toSorted((a, b) => b.score - a.score)) {
    if (matches.has(id) || taken.has(thread)) continue;
    matches.set(id, { thread, isSame });
    taken.add(thread);
  }
  return matches;
}

/** Models word a finding anew in each run, and its line moves. What it quotes stays. */
function fitOf(own: Marker, thread: MarkedThread, line: readonly string[], head: HeadLines) {
  const { marker: posted, replies } = thread;
  if (line.includes(posted.run) && posted.id === own.id) return { score: 9, isSame: true };
  if (posted.path !== own.path || posted.removed !== own.removed) return undefined;

  const shared = own.quotes.filter((quote) => posted.quotes.includes(quote));
  const isUnique = (quote: string) => head.get(own.path)?.filter((l) => l === quote).length === 1;
  const isInPlace = own.line === posted.line && (shared.length > 0 || own.quotes.length === 0);
  const likeness = likenessOf(own.claim, posted.claim);
  const nearness = 0.1 / (1 + Math.abs(own.line - posted.line));

  if (likeness >= ALIKE) {
    if (shared.length > 0 || isInPlace) return { score: 4 + likeness + nearness, isSame: true };
    const wasEdited = posted.state === "open" && haveQuotesChanged(posted, head);
    return wasEdited ? { score: 2 + likeness, isSame: true } : undefined;
  }
  // Such a comment is rewritten, which must not undo a closed one or put replies in a false light.
  const isFree = posted.state === "open" && own.state === "open" && replies.length === 0;
  const isThere = isInPlace || shared.some(isUnique);
  const isLesser = isSerious(posted) && !isSerious(own);
  return isFree && isThere && !isLesser ? { score: likeness + nearness, isSame: false } : undefined;
}

function likenessOf(a: string, b: string): number {
  const wordsOf = (text: string) => new Set(text.toLowerCase().match(/\p{L}{4,}|\d+/gu));
  const [ours, theirs] = [wordsOf(a), wordsOf(b)];
  const common = [...ours].filter((word) => theirs.has(word)).length;
  return a === b ? 1 : (2 * common) / (ours.size + theirs.size || 1);
}
